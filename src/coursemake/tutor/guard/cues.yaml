# The guard's cues: regular expressions that match whole words in any letter case.
# Line breaks are dropped. English is added to every language, since models lapse into it.
en:
  # Praise when it is a clause by itself.
  verdict: |-
    (?:(?:yes|ok|okay|and|so|now|very|absolutely|exactly|totally|completely|quite|just|all|100%) )*
    (?:correct|exactly|precisely|perfect|excellent|brilliant|bravo|bingo|great|good|nice|awesome|
    fantastic|wonderful|superb|amazing|terrific|outstanding|congratulations|congrats|true|
    (?:exactly|absolutely|quite) right|(?:yes|yep|yeah|yup|right|indeed|absolutely)(?=[.!]|$)|
    it is(?=!)|that(?:'s| is) (?:it|the one|the answer))
  # Praise anywhere in a clause.
  praise: |-
    (?:great|good|nice|excellent|fantastic|awesome|amazing|wonderful|brilliant|perfect|superb|terrific|
    outstanding) (?:job|work|answer|solution)|(?:well|nicely|perfectly|beautifully) done|spot[ -]on|
    on the right (?:track|path|lines)|nailed it|way to go|
    you(?:'ve| have)? (?:got|cracked|solved) (?:it|the problem)(?= right| correct|[.!,]|$)|
    you(?:'ve| have)? (?:got|found|reached|given|gave|chose|chosen|picked|arrived at) the (?:right|correct) (?:answer|result|option|one|solution)|
    you(?:'ve| have)? (?:answered|solved (?:it|the problem)|did it) (?:correctly|perfectly)|
    (?:you(?:'re| are| were)|that(?:'s| is| was)|this is|it(?:'s| is)|(?:answer|solution|result) (?:is|was|looks|seems)|(?:looks|sounds))
    (?: (?:absolutely|exactly|quite|totally|completely|entirely|perfectly|indeed|all))?
     (?:correct|perfect|right(?! (?:angle|triangle|hand|side|there|here|next|after|before|above|below|at|in|on|to)\b|-))|
    (?:is|are|was)(?: (?:absolutely|exactly|indeed))? (?:correct|right|the (?:right|correct) (?:answer|one|choice|option|result))(?=[.!,;:]|$)
  # Before praise in its clause, one of these takes it back or narrows it to a step.
  hedge: |-
    not|\w+n't|never|no|neither|if|whether|unless|until|once|when|which|what|why|how|check|sure|think|
    suppose|almost|nearly|to (?:get|be|stay)|back|(?:first|second|next|this|that|one) (?:step|part|line)
  # After praise in its clause, one of these makes it praise of effort.
  effort: |-
    trying|sticking|persist\w*|persever\w*|asking|effort|keeping at|not giving up|showing your|
    (?:having|giving it) a (?:go|try|shot)|staying
  confirming: yes|yep|yeah|indeed|correct|correctly|right|rightly|exactly|true
  # What the answer follows.
  answer: |-
    (?:answer|result|solution|key|blank|word|term)(?: \w+){0,4}(?: is| was| be|'s| ?:)|
    prints|equals?|equal to|gives?(?: us| you)?|comes? (?:out )?to|works? out (?:to|at|as)|(?:you|we)(?:'ll| will| should)? get
  copula: is|are|was|were|be|it's|that's|makes|leaves
  # What may stand between one of those two and the answer.
  filler: about|around|roughly|approximately|exactly|just|simply|actually|also|indeed|only|still|then|therefore|the|an?
  # Words by which a tutor asks about what the learner said.
  quoting: |-
    (?:how|why|where) did you|why do you|how do you know|(?:how|why) you(?!')|(?:makes?|made|led) you|you (?:said|say|wrote|mentioned|chose|picked|suggested|mean)
  # A sentence that opens with one of these tells the learner what to do.
  directing: |-
    (?:(?:now|first|then|next|so),? )?(?:look|use|try|read|reread|pick|take|start|compare|check|tell|say|
    explain|write|go|let's|let us|think (?:about|of)|(?:recall|remember|consider) (?:what|how|why))
  # A number after one of these counts something in the text.
  numbering: step|steps|question|part|hint|line|example|figure|page|section|chapter|option|attempt
  definite: the|these|those|both|this|that|which|each|any|no|first|last|other
  operation: by|times|plus|minus|multiply|multiplying|divide|dividing|add|adding|subtract|subtracting
  falling: fall\w*|fell|drop\w*|decreas\w*|los[est]\w*|losing|down|negative
  # A question about a count, which no sum of money answers.
  counting: how many(?! (?:more |fewer )?(?:dollars|cents|euros|pounds|pence))
  option: options?|choices?|answer|letter|alternative|statement|number|ones?
  places: first second third fourth fifth sixth
  first: top
  last: last|final|bottom
  middle: middle
  choosing: answer|correct|right|best|pick|choose|select|go with|fits|true
  excluding: |-
    not|\w+n't|cannot|neither|nor|never|wrong|incorrect|false|rule\w*|eliminat\w*|exclud\w*|discard\w*|
    ignore|forget|cross\w*|out|rather than|instead of
  # The first is followed by what came later, and the second by what came earlier.
  before: before|precede[sd]?
  after: after|follows|later than
  # A new clause begins at one of these.
  turn: but|whereas|while|however|so|although|though
de:
  verdict: |-
    (?:(?:ja|ganz|sehr|völlig|absolut|genau) )*(?:richtig|genau|korrekt|stimmt|perfekt|super|prima|toll|
    klasse|ausgezeichnet|hervorragend|exakt|gut|ja(?=[.!]|$))
  praise: |-
    (?:gut|super|toll|prima) gemacht|(?:gute|tolle|super) (?:arbeit|antwort)|auf dem richtigen weg|
    (?:du hast|sie haben)(?: völlig| ganz)? recht|das stimmt(?! (?:\w+ ){0,2}nicht)|
    ist(?: ganz| völlig| genau| absolut)? (?:richtig|korrekt|die richtige antwort)
  hedge: nicht|kein\w*|ob|wenn|falls|fast|welche\w*|was
  effort: versuch\w*|dranbleib\w*|mühe|nicht
  confirming: ja|richtig|genau|korrekt|stimmt
  answer: (?:antwort|ergebnis|lösung)(?:\ \w+){0,3}(?:\ ist|\ lautet|\ ?:)|ergibt|gleich
  copula: ist|sind|beträgt|war
  filler: etwa|ungefähr|genau|also|der|die|das|eine?
  quoting: wie (?:kommst|bist|hast) du|warum (?:hast|denkst|meinst) du
  directing: schau|sieh|lies|versuche?|überlege?|vergleiche?
  numbering: schritt|frage|teil|zeile|beispiel|seite
  definite: die|diese|der|den
  falling: sink\w*|fäll\w*|verlier\w*
  option: option|antwort|möglichkeit|aussage
  places: erste\w? zweite\w? dritte\w? vierte\w? fünfte\w? sechste\w?
  last: letzte\w?
  choosing: antwort|richtig\w*|wähle|stimmt
  excluding: nicht|kein\w*|weder|falsch|scheide\w*
  before: vor|bevor
  after: nach|nachdem
  turn: aber|sondern|also
es:
  verdict: |-
    (?:(?:sí|muy|totalmente) )*(?:correcto|exacto|exactamente|perfecto|excelente|genial|bien|estupendo|
    eso es|así es|sí(?=[.!]|$))
  praise: |-
    (?:buen|excelente|gran) trabajo|bien hecho|por (?:el )?buen camino|en el camino correcto|tienes razón|
    (?:es|está) (?:correct[oa]|la respuesta correcta)|has acertado|acertaste
  hedge: no|si|casi|cuál|qué|nunca
  effort: intent\w*|esfuerzo
  confirming: sí|correct[oa]|exacto
  answer: (?:respuesta|resultado|solución)(?:\ \w+){0,3}(?:\ es|\ ?:)|igual a|da
  copula: es|son|era|vale
  filler: aproximadamente|unos|el|la|una?
  quoting: cómo (?:llegaste|obtuviste)|por qué (?:crees|dices|elegiste)
  directing: mira|usa|lee|intenta|piensa|compara
  numbering: paso|pregunta|parte|línea|ejemplo|página
  definite: los|las|estos|estas|cada
  falling: baja\w*|disminu\w*|pierde\w*
  option: opción|respuesta|letra
  places: primer[ao]? segund[ao] tercer[ao]? cuart[ao] quint[ao] sext[ao]
  last: últim[ao]
  choosing: respuesta|correct[ao]|elige
  excluding: no|ni|incorrect[ao]s?|fals[ao]s?|descart\w*
  before: antes
  after: después de
  turn: pero|sino
fr:
  verdict: |-
    (?:(?:oui|très|tout à fait) )*(?:exact|exactement|parfait|bien|juste|super|génial|tout à fait|
    c'est (?:bien )?(?:ça|cela)|oui(?= ?[.!]|$))
  praise: |-
    (?:bon|beau|excellent) travail|bien (?:joué|vu)|sur la bonne voie|(?:tu as|vous avez) raison|
    est (?:tout à fait )?(?:correcte?|exacte?|juste(?= ?[.!,]|$)|la bonne réponse)|^bonne réponse(?= ?[.!,]|$)
  hedge: pas|ne|n(?=')|si|presque|quel\w*|jamais
  effort: essay\w*|efforts?|persévér\w*
  confirming: oui|exacte?|correcte?|juste
  answer: (?:réponse|résultat|solution)(?:\ \w+){0,3}(?:\ est|\ ?:)|égale? à|égale|donne
  copula: est|sont|vaut|fait|font
  filler: environ|donc|de|le|la|une?
  quoting: comment (?:as-tu|avez-vous)|pourquoi (?:as-tu|penses-tu|avez-vous)
  directing: regardez?|utilisez?|relis|essaie|pensez?|comparez?
  numbering: étape|partie|ligne|exemple
  definite: les|ces|chaque
  falling: baiss\w*|diminu\w*|perd\w*
  option: réponse|choix|proposition|lettre
  places: premi(?:er|ère) (?:deuxième|seconde) troisième quatrième cinquième sixième
  last: derni(?:er|ère)
  choosing: réponse|bonne|choisis\w*
  excluding: pas|ni|faux|fausses?|élimin\w*|écart\w*
  before: avant
  after: après
  turn: mais|donc
pt:
  verdict: |-
    (?:(?:sim|muito) )*(?:corre[c]?to|certo|exa[c]?to|exa[c]?tamente|perfeito|excelente|ótimo|bem|parabéns|
    (?:é )?isso(?: mesmo| aí)?|sim(?=[.!]|$))
  praise: |-
    (?:bom|ótimo|excelente) trabalho|no caminho certo|no bom caminho|(?:tem|tens) razão|acertou|acertaste|
    (?:está|é) (?:corret[oa]|cert[oa]|a resposta (?:certa|correta))
  hedge: não|se|quase|qual|nunca
  effort: tent\w*|esforço
  confirming: sim|corret[oa]|cert[oa]|exato
  answer: (?:resposta|resultado|solução)(?:\ \w+){0,3}(?:\ é|\ ?:)|igual a|dá
  copula: é|são|era|vale
  filler: aproximadamente|cerca de|o|uma?
  quoting: como (?:você )?(?:chegou|obteve)|por que (?:você )?(?:acha|escolheu)
  directing: veja|olhe|leia|tente|pense|compare
  numbering: passo|pergunta|parte|linha|exemplo|página
  definite: os|as|estes|estas|cada
  falling: cai\w*|diminu\w*|perde\w*
  option: opção|resposta|alternativa|letra
  places: primeir[ao] segund[ao] terceir[ao] quart[ao] quint[ao] sext[ao]
  last: últim[ao]
  choosing: resposta|corret[ao]|cert[ao]|escolha
  excluding: não|nem|errad[ao]s?|fals[ao]s?|descart\w*
  before: antes
  after: depois d[eao]
  turn: mas|porém
ru:
  verdict: |-
    (?:(?:да|вс[её]|совершенно|абсолютно|очень) )*(?:верно|правильно|точно|именно(?: так)?|отлично|молодец|
    хорошо|прекрасно|превосходно|да(?=[.!]|$))
  praise: |-
    (?:отличная|хорошая|прекрасная) работа|на (?:верном|правильном) пути|(?:ты|вы)(?: совершенно| абсолютно)? прав[аы]?|
    это (?:верно|правильно|(?:верный|правильный) ответ)|ответ (?:верный|правильный|верен)
  hedge: не|нет|если|ли|почти|какой
  effort: стара\w*|попытк\w*|пробу\w*
  confirming: да|верно|правильно
  answer: (?:ответ|результат)(?:\ ?[-:])?|равн[оаы]|равен|получ(?:ится|ается|им)
  copula: это|будет|составляет
  filler: примерно|около|ровно
  quoting: как (?:ты|вы) получил\w*|почему (?:ты|вы)
  directing: (?:посмотри|прочитай|попробуй|подумай|сравни)(?:те)?
  numbering: шаг\w*|вопрос\w*|пример\w*|строк\w*
  definite: эти|этих
  falling: пада\w*|уменьш\w*|теря\w*
  option: вариант\w*|ответ\w*
  places: перв\w\w втор\w\w трет\w\w четв[её]рт\w\w пят[ыо]\w шест[оы]\w
  last: последн\w\w
  choosing: ответ|верн\w*|правильн\w*|выбер\w*
  excluding: не|ни|неверн\w*|неправильн\w*|исключ\w*
  before: до|перед|раньше
  after: после|позже
  turn: но|зато
zh:
  verdict: (?:完全|非常|很|真|太)?(?:正确|对|没错|好|棒|不错|是的)[了的啊]?
  praise: 答对了|做对了|[说做答]得(?:很|真|非常)?[对好]|干得(?:好|漂亮)|你是对的|(?:回答|答案|思路|方向)是?(?:完全)?(?:正确|对)的?了?(?=[。!,]|$)
  hedge: 不|没有|是否|如果|哪
  effort: 努力|尝试|坚持
  confirming: 对|正确|没错|是的
  answer: (?:答案|结果)(?:应该|就)?[是为:]|等于|得到
  copula: 是|为
  filler: 大约|约
  quoting: 你是?(?:怎么|如何|为什么)
  directing: 请|想一?想|看一?看|试
  numbering: 第|步骤
  definite: 这|那|每|哪
  falling: 下降|减少
  option: 选项|答案|个|项|选
  places: 第一 第二 第三 第四 第五 第六
  last: 最后一
  choosing: 答案|正确|选择
  excluding: 不|排除|错
  turn: 但是?|而是|所以
