headings:
  objectives: 'objetivos(?: de aprendizagem)?'
  summary: resumo|pontos.chave|conclusão
  glossary: glossário|vocabulário|definições
  exercise: exercícios?(?:\W.*)?|questões|perguntas
  solution: soluç(?:ão|ões)|respostas?|gabarito
  example: exemplos?(?:\W.*)?
  references: referências|bibliografia|sumário
cues:
  to_figures: 'algarismos? significativos?'
  to_decimals: 'casas? decima(?:l|is)'
  at_least: 'pelo menos'
  one: 'uma?'
  to_hundredths: '(?:ao|às?) (?:centavo|centésim\w+)'
  to_tenths: '(?:ao|às?) décim\w+'
  to_units: 'ao inteiro|às? unidades?'
  to_tens: 'às? dezenas?'
  to_hundreds: 'às? centenas?'
  as_fraction: 'como (?:uma )?fração|irredutível'
  as_decimal: 'como (?:um )?(?:número )?decimal'
  as_scientific: 'notação científica'
  exact: 'valor exato'
  degrees: 'graus'
  factored: fa[c]?tor[ei]\w*|fatorad\w+
  expanded: expand\w+|desenvolv\w+
  simplified: simplifi\w+
  sequence: passos|etapas|fases|n[ae](?:sta)? ordem|procedimento|algoritmo
  placing: primeiro|depois|em seguida|por fim|finalmente|repit\w+
  stop: |-
    a à ao aos as cada com como da das de do dos e é ela ele em entre essa esse esta este foi isso
    mais mas muito na não nas no nos o os ou para pela pelo pode por porque quando que são se sem
    ser seu sua também tem um uma você
  digression: cuj[oa]s?|que (?:tinham?|haviam?)
  displayed: seguintes?|abaixo|expressão
  precision: \w+ (?:casas|algarismos)
  article: os?|as?|uma?
  opener: el[ea]s?|mas|e|então|assim|também|porém|depois|além disso|por exemplo|portanto|seus?|suas?
  pointing: n?es[st][ea]s?|is[st]o|aqui|acima|abaixo|seguintes?|anterior|figura|noss[oa]s?|vamos|https?
  speaker: nós|você
  pronoun: el[ea]s?|seus?|suas?
  label: nota|exemplos?|dica|resposta|solução|pergunta|atenção|definição
  is: refere-se a|significa|é|são
  called: 'chamad[oa]s?(?: de)?|chama-se|denominad[oa]s?|conhecid[oa]s? como'
  that: es[st][ea]s?|is[st]o
  alias: também chamad[oa]s?|sinônimo|ou
  kind_of: (?:tipo|forma) de
  see: 'veja(?: também)?|ver'
  because: porque
  explaining: porque|portanto|caus\w+|permite\w*|depende\w*|significa
  relative: que|em|com|para|de
  joining: e|ou|nem
  analogy: analogia|é como uma?|imagine
  caution: cuidado|erro comum|não confund\w+
  example: por exemplo|suponha
  falsehood: mitos?|fals[oa]s?|erros comuns|errad[oa]s?
  indefinite: 'uma?'
  that_which: 'que|cuj[oa]|onde'
  anything: 'qualquer'
  admin: 'tarefa|lição de casa|prova|lembrete'
  doubtful: 'mentiras?|acreditavam|associe'
  task: '^(?:associe|relacione|corrija|sublinhe)|verdadeiro ou falso'
  denial: 'isso (?:é falso|está errado)|falso(?=[!.:])'
  fact: 'fato|facto|verdade|realidade'
  "true": 'verdadeiro'
  "false": 'falso'
  true_letter: 'v'
  false_letter: 'f'
  exactly: 'em'
  reversing: não|nunca|nem|se|só|apenas|exceto|falso|mito|acredit\w+|sem
  dated: 'em|no ano(?: de)?|por volta de|(?:primavera|verão|outono|inverno|final|início) de'
  spanning: entre|de|desde
  of: de
  undating: até|antes|não|nunca|anos depois
  schedule: prova|tarefa|entrega
  past: \w{2,}(?:ou|eu|iu|aram|eram|iram)|foi|foram|teve|houve|fez
  measuring: (?:aument|diminu|sub|vari)\w+|cada
  unit: k?m|k?g|metros|anos|dias|reais|euros|vezes|milhões
  counted: ensaios|casos|pacientes|pessoas|amostras
  happening: guerras?|batalha|tratado|paz|revolução|conquista|lei|constituição|crise|queda
  sequel: porém|finalmente|depois|mas
  study: estudos?|experimentos?|pesquisadores|et al
  chronology: cronologia|linha do tempo|datas|acontecimentos
  history: história|império
  date_column: anos?|datas?
  event_column: acontecimentos?|eventos?|fac?tos?
  answer: 'resposta(?: correta)?|alternativa'
  correct: sim|corret[oa]
  shown: mostra|abaixo|acima|aqui|seguinte|observe
  figure: figura|diagrama|imagem
  meaning: definição|significado|descrição
  denying: 'não|nunca|jamais|sem|nada|ninguém|nenhuma?|carec\w+'
  withholding: 'nem|falta\w*|ausen\w+|impossível|incapaz\w*|imped\w+|exceto|só|apenas'
  not_denying: 'não (?:só|apenas|somente)'
  qualifying: 'norte|sul|nov[oa]|[ivx]+'
  percent: 'por cento'
  per: 'por'
  months: 'janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro'
  ranks: |-
    primeir[oa] segund[oa] terceir[oa] quart[oa] quint[oa] sext[oa] sétim[oa] oitav[oa] non[oa]
    décim[oa]
  amounts: |-
    uma?=~1 amb[oa]s=~2 duas=2 treze=13 (?:ca|qua)torze=14 quinze=15 dez[ea]sseis=16 dez[ea]ssete=17
    dezoito=18 dez[ea]nove=19 vinte=20 trinta=30 quarenta=40 cinquenta=50 sessenta=60 setenta=70
    oitenta=80 noventa=90 cem=*100 cent(?:o|[oa]s)=*100 duzent[oa]s=200 trezent[oa]s=300
    quinhent[oa]s=500 milh(?:ão|ões)=*1e6 mil=*1e3 bilh(?:ão|ões)=*1e9 metade=*1/2 terços?=*1/3
    quartos=*1/4
say:
  which: "Que termo tem esta definição?\n\n{meaning}"
  define: "Explique com as suas palavras: {term}"
  contrast: "Qual é a diferença entre estes dois termos?\n\n{one} / {other}"
  why: "{effect}. Por quê?"
  complete: "Complete de memória:\n\n{lead}"
  output: "Qual é a saída deste código?\n\n{code}"
  judge: "Verdadeiro ou falso?\n\n{statement}"
  "true": "Verdadeiro"
  "false": "Falso"
  situation: "{situation}\n\nQue afirmação é verdadeira neste caso?"
  mistake: "Alguém diz: “{belief}” Onde está o erro?"
  with_unit: "Indique também a unidade."
  in_unit: "Dê a resposta em {unit}."
  figure: "Arredonde para {count} algarismo significativo."
  figures: "Arredonde para {count} algarismos significativos."
  decimals: "Arredonde com precisão de {step}."
  as_fraction: "Dê uma fração irredutível."
  as_decimal: "Dê um número decimal."
  as_scientific: "Use notação científica."
  at_least: "Dê pelo menos 3 algarismos significativos."
  within: "Aceita-se uma margem de {margin}."
  factored: "Dê o resultado fatorado."
  expanded: "Dê o resultado expandido."
  simplified: "Dê o resultado simplificado."
  order: "Coloque na ordem certa.\n\n{lead}"
  chronology: "Ordene estes acontecimentos, do mais antigo ao mais recente."
  see_section: "Releia “{section}”."
  not_this: "Não é esta:\n\n{option}"
  starts: "Começa com “{start}”."
  comes_first: "Isto vem primeiro: {step}"
  use_words: "Use estes termos: {words}"
  work_out: "Calcule isto:\n\n{formula}"
  covers: abrange
  defines: define
  means: significa
  involves: envolve
  states: afirma
  kind_of: é um tipo de
  uses: define-se com
  leads_to: é necessário para
  refutes: corrige a falsa crença
  practise: pratica-se com
  transfer: aplica-se a
  links_to: remete para
