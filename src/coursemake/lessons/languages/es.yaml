headings:
  objectives: 'objetivos(?: de aprendizaje)?'
  summary: resumen|puntos clave|ideas clave|conclusi(?:ón|ones)
  glossary: glosario|vocabulario|términos clave|definiciones
  exercise: 'ejercicios?(?:\W.*)?|preguntas(?: de repaso)?|problemas|desafío|actividad(?:es)?|práctica|autoevaluación'
  solution: soluci(?:ón|ones)|respuestas?
  example: ejemplos?(?:\W.*)?
  warning: errores comunes|advertencia
  references: 'referencias(?: externas)?|bibliografía|índice|agradecimientos|licencia'
cues:
  to_figures: 'cifras? significativas?'
  to_decimals: 'decimal(?:es)?|cifras? decimal(?:es)?'
  at_least: 'al menos'
  one: 'una?'
  to_hundredths: 'a(?:l| la|l?as) (?:céntimo|centavo|centésimas?)'
  to_tenths: 'a las? décimas?'
  to_units: 'al entero|a las? unidad(?:es)?'
  to_tens: 'a las? decenas?'
  to_hundreds: 'a las? centenas?'
  as_fraction: 'como (?:una )?fracción|irreducible'
  as_decimal: 'como (?:un )?(?:número )?decimal'
  as_scientific: 'notación científica'
  exact: 'valor exacto|en función de \S*(?:π|pi)'
  degrees: 'grados'
  factored: factori[zc]\w+
  expanded: desarroll\w+|expand\w+
  simplified: simplifi\w+
  sequence: pasos|etapas|fases|en (?:este )?orden|secuencia|procedimiento|algoritmo
  placing: primero|luego|después|finalmente|por último|repit\w+
  stop: |-
    a al algo antes aunque cada como con cual cuando de del desde donde e el ella ellos en entre
    era es esa ese eso esta estas este esto estos está están fue ha han hay la las le lo los más
    muy ni no nos o otra otras otro otros para pero por porque puede pueden que qué se ser si sin
    sobre solo son su sus también tiene todo todos tu tus un una unas uno unos y ya
  digression: quien(?:es)?|cuy[oa]s?|que habían?
  displayed: siguientes?|abajo|expresión
  precision: \w+ (?:decimales|cifras)
  article: el|la|los|las|una?|unos|unas
  opener: |-
    él|ella|ellos|ellas|eso|es[ea]s?|esos|sus?|pero|y|o|también|entonces|así|además|luego|después|ahora|
    sin embargo|por (?:ejemplo|lo tanto|eso|otro lado|último)|de hecho|en cambio|finalmente|primero|
    otr[oa]s?|ambos|sí|si|no|observa|nota|recuerda|supongamos|veamos|es|son|pueden?|lo
  pointing: |-
    est[aeo]s?|éste|aquí|arriba|abajo|siguientes?|anterior(?:es|mente)?|a continuación|figura|diagrama|
    de nuevo|otra vez|\w+remos|
    nuestr[oa]s?|vamos|hemos|veremos|mi|https?|www
  vague: (?:dato|tipo|ejemplo|problema|cosa|idea|parte|caso|archivo|nombre)s?|\w+ría
  aspect: 'idea(?: principal)?|diferencia|objetivo|ventajas|desventajas|definición'
  speaker: \w+[aei]mos|tus?|te|nos
  pronoun: él|ella|ellos|ellas|sus?
  label: nota|ejemplos?|pista|consejo|respuesta|solución|pregunta|paso \w+|importante|definición|sugerencia
  is: se definen? como|se refieren? a|significa|es|son
  called: se (?:les? )?(?:llaman?|denominan?|conocen? como)|llamad[oa]s?|denominad[oa]s?|conocid[oa]s? como
  that: est[aeo]s?|a est[aeo]s?
  alias: también (?:llamad[oa]s?|conocid[oa]s?)|sinónimo|indistintamente|o
  kind_of: (?:tipo|clase|forma) de
  see: 'véase(?: también)?|ver(?: también)?'
  because: porque|ya que
  explaining: porque|ya que|por (?:lo )?tanto|caus\w+|permite\w*|depende\w*|significa
  relative: que|cuy[oa]s?|en|con|para|por|de|del
  joining: y|e|o|u|ni
  analogy: analogía|es como una?|imagina|piensa en|intuitivamente
  caution: ten cuidado|error común|no confund\w+|no significa|ten en cuenta
  example: por ejemplo|supongamos
  falsehood: mitos?|fals[oa]s?|errores comunes|ideas erróneas|incorrect[oa]s?
  indefinite: 'una?'
  that_which: 'que|cuy[oa]|al que|donde'
  anything: 'cualquier|todo'
  admin: 'deberes|tarea|ojo|examen|recordatorio'
  doubtful: 'mentiras?|creían|relaciona|señala'
  task: '^(?:relaciona|une|corrige|subraya)|verdadero o falso'
  denial: 'eso (?:es falso|no es cierto)|falso(?=[!.:])'
  fact: 'realidad|hecho|verdad'
  "true": 'verdadero|cierto'
  "false": 'falso'
  true_letter: 'v'
  false_letter: 'f'
  exactly: 'en|\d+ de \w+ de'
  whereas: mientras que
  when: si|cuando
  supposing: si|siempre que
  inverted: 'se (?:llama|denomina) (?P<term>[\w -]{3,40}?) al? (?P<meaning>[^.]{15,})'
  genus: (?:sistema|conjunto|proceso|principio|ciencia|rama|capacidad|cantidad)
  reversing: "no|nunca|ni|si|solo|sólo|salvo|excepto|falso|mito|cre(?:e|en|ía|ían)|sin|algun[oa]s"
  dated: 'en(?: el(?: año)?)?|el año|hacia(?: el(?: año)?)?|(?:primavera|verano|otoño|invierno|finales|principios) de'
  on_day: el
  spanning: '(?:entre|desde|de)(?: el| los años)?|del'
  of: del?
  undating: hasta|antes|si|no|nunca|años después
  schedule: examen|deberes|entrega
  past: \w+(?:ó|aron|ieron|yeron)|fue|fueron|tuvo|hubo|hizo|dio
  measuring: (?:aument|disminu|sub|baj)\w+|varían?|cada
  unit: k?m|k?g|metros|kilómetros|años|días|euros|veces|millones
  counted: ensayos|casos|pacientes|personas|muestras
  happening: guerras?|batalla|tratado|paz|revolución|conquista|ley|constitución|crisis|caída
  sequel: sin embargo|finalmente|luego|después|pero
  study: estudios?|experimentos?|investigadores|et al
  chronology: cronología|línea del? tiempo|fechas|acontecimientos
  history: historia|imperio
  date_column: años?|fechas?
  event_column: acontecimientos?|hechos?|sucesos?|eventos?
  listing: consejos|pasos|tipos|razones|propiedades|(?:des)?ventajas|reglas|etapas|causas|características|(?:dos|tres|cuatro|cinco|seis) \w+s(?=:)
  unfinished: necesitan?|deben?|pueden?|para|que
  pivot: dependen? de|consisten? en|sirven? para|se (?:usa|utiliza)n? para
  hedge: otr[oa]s?|much[oa]s|vari[oa]s|dos|tres|nuev[oa]s?|también
  auxiliary: es|son|está|están|ha|han|pueden?|se
  follows: (?:el|la|los|las) siguientes?
  answer: '(?:respuesta|solución|opción)(?: correcta)?'
  correct: (?:esta es |es )?(?:la )?(?:respuesta )?(?:correct[oa]|solución)|sí|si(?=[.:,])
  options: (?:todas|ninguna de) las anteriores|[a-d] y [a-d]
  shown: muestra|abajo|arriba|aquí|siguiente|observa|mira
  figure: figura|diagrama|imagen
  elsewhere: arriba|ejercicio anterior
  meaning: definición|significado|descripción|función
  denying: 'no|nunca|jamás|sin|nada|nadie|ning[uú]n[oa]?|tampoco|carec\w+'
  withholding: 'ni|falta\w*|ausen\w+|imposible|incapa\w+|impid\w+|salvo|excepto|solo|sólo'
  not_denying: 'no s[oó]lo|no solamente|sin embargo|no obstante'
  qualifying: 'norte|sur|nuev[oa]|[ivx]+'
  percent: 'por ciento'
  per: 'por'
  months: 'enero febrero marzo abril mayo junio julio agosto sep?tiembre octubre noviembre diciembre'
  ranks: |-
    primer[oa]? segund[oa] tercer[oa]? cuart[oa] quint[oa] sext[oa] séptim[oa] octav[oa] noven[oa]
    décim[oa]
  amounts: |-
    un[oa]?=~1 amb[oa]s=~2 trece=13 catorce=14 quince=15 dieci=10 séis=6 dós=2 trés=3 veint[ei]=20
    treinta=30 cuarenta=40 cincuenta=50 sesenta=60 setenta=70 ochenta=80 noventa=90
    cien(?:t[oa]s?)?=*100 quinient[oa]s=500 sete(?=c)=7 nove(?=c)=9 mill(?:ón|ones)=*1e6 mil=*1e3
    bill(?:ón|ones)=*1e12 mitad=*1/2 tercios?=*1/3 cuartos=*1/4
say:
  which: "¿Qué término se define así?\n\n{meaning}"
  define: "Explica con tus propias palabras: {term}"
  contrast: "¿En qué se diferencian?\n\n{one} / {other}"
  why: "{effect}. ¿Por qué?"
  complete: "Completa de memoria:\n\n{lead}"
  output: "¿Cuál es la salida de este código?\n\n{code}"
  judge: "¿Verdadero o falso?\n\n{statement}"
  "true": "Verdadero"
  "false": "Falso"
  situation: "{situation}\n\n¿Qué afirmación es verdadera en este caso?"
  mistake: "Alguien dice: «{belief}» ¿Dónde está el error?"
  with_unit: "Indica también la unidad."
  in_unit: "Da la respuesta en {unit}."
  figure: "Redondea a {count} cifra significativa."
  figures: "Redondea a {count} cifras significativas."
  decimals: "Redondea con una precisión de {step}."
  as_fraction: "Da una fracción irreducible."
  as_decimal: "Da un número decimal."
  as_scientific: "Usa notación científica."
  at_least: "Da al menos 3 cifras significativas."
  within: "Se admite un margen de {margin}."
  factored: "Da el resultado factorizado."
  expanded: "Da el resultado desarrollado."
  simplified: "Da el resultado simplificado."
  order: "Ponlos en el orden correcto.\n\n{lead}"
  chronology: "Ordena estos hechos, del más antiguo al más reciente."
  see_section: "Repasa «{section}»."
  not_this: "No es esta:\n\n{option}"
  starts: "Empieza por «{start}»."
  comes_first: "Esto va primero: {step}"
  use_words: "Usa estos términos: {words}"
  work_out: "Calcula esto:\n\n{formula}"
  covers: abarca
  defines: define
  means: significa
  involves: trata de
  states: afirma
  kind_of: es un tipo de
  uses: se define con
  leads_to: es necesario para
  refutes: corrige la falsa creencia
  practise: se practica con
  transfer: se aplica a
  links_to: enlaza con
