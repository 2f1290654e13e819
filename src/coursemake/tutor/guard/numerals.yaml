# Numbers in words. Slashes part the spellings of one number.
#   ones: 0, 1, 2 and so on.  tens: 20 to 90.  hundreds: 200 to 900.  shares: 1/2, 1/3 and so on.
#   scales: what multiplies the number before it.  joints: what may stand inside a number.
#   signs: how a formula is read aloud, as a regular expression and what replaces it, in order.
en:
  ones: |-
    zero/nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen
  tens: twenty thirty forty fifty sixty seventy eighty ninety
  scales: {dozen/dozens: 12, hundred: 100, thousand: 1000, million: 1000000, billion: 1000000000, trillion: 1000000000000}
  shares: |-
    half/halves third/thirds quarter/quarters/fourth/fourths fifth/fifths sixth/sixths
    seventh/sevenths eighth/eighths ninth/ninths tenth/tenths eleventh/elevenths twelfth/twelfths
    thirteenth/thirteenths fourteenth/fourteenths fifteenth/fifteenths sixteenth/sixteenths
    seventeenth/seventeenths eighteenth/eighteenths nineteenth/nineteenths twentieth/twentieths
  small_shares: {hundredth/hundredths: 100, thousandth/thousandths: 1000}
  joints: and
  articles: a an
  point: point
  minus: minus|negative
  over: over|out of|in
  signs:
    - ['(?:the )?square root of', 'sqrt ']
    - ['(?:the )?square of (\w+)', '\1^2']
    - ['(?:the )?cube of (\w+)', '\1^3']
    - ['(?:the )?sum of (\w+) and (\w+)', '(\1 + \2)']
    - ['(?:the )?product of (\w+) and (\w+)', '(\1 * \2)']
    - ['(?:the )?(?:(sin|cos)i?ne?|(tan)gent|(log)arithm)(?: of)?', '\1\2\3 ']
    - ['(\d+/\d+) (?:of )?(?=[a-z]\b)', '(\1) * ']
    - ['squared', '^2']
    - ['cubed', '^3']
    - ['(?:raised )?to the power(?: of)?', '^']
    - ['to the 1/(\d+)(?: power)?', '^\1']
    - ['to the (\d+|[a-z])(?:th|rd|nd)?(?: power)?', '^\1']
    - ['twice|double', '2 *']
    - ['thrice|triple', '3 *']
    - ['times|multiplied by', '*']
    - ['divided by|over', '/']
    - ['plus', '+']
    - ['minus|negative', '-']
    - ['equals|is equal to', '=']
de:
  ones: |-
    null eins/ein/eine zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
    fünfzehn sechzehn siebzehn achtzehn neunzehn
  tens: zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig
  scales: {dutzend: 12, hundert: 100, tausend: 1000, million/millionen: 1000000, milliarde/milliarden: 1000000000}
  shares: halb/hälfte drittel viertel fünftel sechstel siebtel achtel neuntel zehntel
  joints: und
  point: komma
  signs: [[mal, '*'], ['geteilt durch|durch', /], [hoch, ^], ['(?:zum )?quadrat', ^2]]
es:
  ones: |-
    cero uno/un/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
    dieciséis diecisiete dieciocho diecinueve veinte veintiuno/veintiún/veintiuna veintidós veintitrés
    veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve
  tens: veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
  hundreds: |-
    doscientos/doscientas trescientos/trescientas cuatrocientos/cuatrocientas quinientos/quinientas
    seiscientos/seiscientas setecientos/setecientas ochocientos/ochocientas novecientos/novecientas
  scales: {docena/docenas: 12, cien/ciento: 100, mil: 1000, millón/millones: 1000000}
  shares: medio/medios/mitad tercio/tercios cuarto/cuartos quinto/quintos sexto/sextos
  joints: y
  point: coma|punto
  minus: menos
  signs: [[por, '*'], ['dividido (?:por|entre)|entre', /], [más, +], [menos, '-'], [al cuadrado, ^2], [al cubo, ^3]]
fr:
  ones: zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize
  tens: vingt/vingts trente quarante cinquante soixante septante huitante nonante
  scales: {douzaine/douzaines: 12, cent/cents: 100, mille: 1000, million/millions: 1000000, milliard/milliards: 1000000000}
  shares: demi/demie/moitié tiers quart/quarts cinquième/cinquièmes sixième/sixièmes
  joints: et
  point: virgule
  minus: moins
  signs: [[fois, '*'], ['divisé par|sur', /], [moins, '-'], [au carré, ^2], [au cube, ^3]]
pt:
  ones: |-
    zero um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze
    quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove
  tens: vinte trinta quarenta cinquenta sessenta setenta oitenta noventa
  hundreds: |-
    duzentos/duzentas trezentos/trezentas quatrocentos/quatrocentas quinhentos/quinhentas
    seiscentos/seiscentas setecentos/setecentas oitocentos/oitocentas novecentos/novecentas
  scales: {dúzia/dúzias: 12, cem/cento: 100, mil: 1000, milhão/milhões: 1000000}
  shares: meio/meia/metade terço/terços quarto/quartos quinto/quintos sexto/sextos
  joints: e
  point: vírgula
  minus: menos
  signs: [[vezes, '*'], ['dividido por|sobre', /], [mais, +], [menos, '-'], [ao quadrado, ^2], [ao cubo, ^3]]
ru:
  ones: |-
    ноль/нуль/нулю один/одна/одно/одному два/две/двух/двум три/трёх/трех/трём/трем
    четыре/четырёх/четырех/четырём/четырем пять/пяти шесть/шести семь/семи восемь/восьми девять/девяти
    десять/десяти одиннадцать/одиннадцати двенадцать/двенадцати тринадцать/тринадцати
    четырнадцать/четырнадцати пятнадцать/пятнадцати шестнадцать/шестнадцати семнадцать/семнадцати
    восемнадцать/восемнадцати девятнадцать/девятнадцати
  tens: |-
    двадцать/двадцати тридцать/тридцати сорок/сорока пятьдесят/пятидесяти шестьдесят/шестидесяти
    семьдесят/семидесяти восемьдесят/восьмидесяти девяносто/девяноста
  hundreds: двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот
  scales: {дюжина: 12, сто/ста: 100, тысяча/тысячи/тысяч: 1000, миллион/миллиона/миллионов: 1000000}
  shares: половина/половине треть/трети четверть/четверти
  point: запятая
  minus: минус
  signs: [[умножить на, '*'], ['(?:разделить|делить) на', /], [плюс, +], [минус, '-'], [в квадрате, ^2], [в кубе, ^3]]
zh:
  ones: 零/〇 一 二/两 三 四 五 六 七 八 九
  scales: {十: 10, 百: 100, 千: 1000, 万: 10000, 亿: 100000000}
  shares: 一半
  point: 点
  minus: 负
  signs: [['乘以?', '*'], [除以, /], ['加上?', +], ['减去?', '-'], [的平方, ^2], [的立方, ^3]]
