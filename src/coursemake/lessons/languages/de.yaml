headings:
  objectives: lernziele|ziele
  summary: zusammenfassung|fazit|das wichtigste.*
  glossary: glossar|begriffe|definitionen
  exercise: (?:aufgaben?|übung(?:en)?)(?:\W.*)?|fragen
  solution: lösung(?:en)?|antwort(?:en)?
  example: beispiele?(?:\W.*)?
  references: literatur(?:verzeichnis)?|quellen|inhalt(?:sverzeichnis)?
cues:
  to_figures: '(?:signifikanten?|geltenden?|gültigen?) (?:stellen?|ziffern?)'
  to_decimals: '(?:dezimal|nachkomma)stellen?|stellen? nach dem komma'
  at_least: 'mindestens'
  one: 'einen?'
  to_hundredths: 'auf (?:den |ganze )?(?:cent|hundertstel)'
  to_tenths: 'auf zehntel'
  to_units: 'auf (?:eine )?ganze (?:zahl(?:en)?|euro)'
  to_tens: 'auf zehner'
  to_hundreds: 'auf hunderter'
  as_fraction: 'als (?:\w+ )?bruch'
  as_decimal: 'als dezimal(?:zahl|bruch)'
  as_scientific: 'wissenschaftliche[rn]? (?:schreibweise|notation)'
  exact: 'exakte[nr]? wert'
  degrees: 'grad'
  factored: faktorisier\w+
  expanded: ausmultiplizier\w+|multiplizier\w+ aus
  simplified: vereinfach\w+|kürze\w*
  sequence: \w*schritten?|phasen|stadien|reihenfolge|ablauf|algorithmus
  placing: zuerst|dann|danach|schließlich|zuletzt|wiederhol\w+
  stop: |-
    aber als am an auch auf aus bei das dass dem den der des die durch ein eine einem einen einer
    eines er es für hat haben ihre im in ist kann können man mit nach nicht nur oder sein sich sie
    sind so über um und vom von vor war was wenn werden wie wir wird zu zum zur zwischen
  digression: dessen|deren
  displayed: folgende\w?|unten|ausdruck
  precision: \w+ (?:dezimal|nachkomma)?stellen
  article: der|die|das|eine?
  opener: er|sie|es|aber|und|also|dann|daher|deshalb|dabei|dadurch|dafür|damit|dazu|außerdem|jedoch|zum beispiel|so|seine?|ihre?
  pointing: dies(?:e[mnrs]?)?|hier|oben|unten|folgende[mnrs]?|abbildung|unser\w*|ich|https?
  speaker: wir|du|uns
  pronoun: er|sie|es|seine?|ihre?
  label: hinweis|beispiele?|tipp|antwort|lösung|frage|achtung|merke|definition|material|durchführung|beobachtung|erklärung
  is: bezeichnet|bedeutet|ist|sind
  called: nennt man|heißt|heißen|sogenannte[mnrs]?
  that: dies(?:e[mnrs]?)?
  alias: auch|synonym|oder
  kind_of: (?:art|form) (?:von|der|des)
  see: 'siehe(?: auch)?'
  because: weil
  explaining: weil|daher|deshalb|führt zu|verursach\w+|bedeutet
  relative: mit|für|in|von|durch
  joining: und|oder
  analogy: analogie|ist wie eine?|anschaulich|stell dir
  caution: achtung|vorsicht|häufiger fehler|verwechs\w+
  example: zum beispiel|beispielsweise
  falsehood: myth(?:os|en)|irrt(?:um|ümer)|falsch\w*|häufige fehler
  indefinite: 'eine?'
  that_which: 'der|die|das'
  anything: 'jede[rs]?|alles'
  admin: 'hausaufgaben?|klausur|erinnerung'
  doubtful: 'lügen?|glaubten|ordne zu'
  task: '^(?:ordne|verbinde|korrigiere|unterstreiche)|richtig oder falsch'
  denial: 'das (?:ist falsch|stimmt nicht)|falsch(?=[!.:])'
  fact: 'fakt|tatsache|richtig'
  "true": 'richtig|wahr'
  "false": 'falsch'
  true_letter: '[rw]'
  false_letter: 'f'
  exactly: 'im jahre?|am \d+\. \w+'
  whereas: während
  when: wenn
  supposing: wenn|falls|sofern
  inverted: '(?:unter|als) (?:eine[mr]? )?(?P<term>[\w -]{3,40}?) (?:versteht|bezeichnet) man (?P<meaning>[^.]{15,})'
  genus: \w+ (?:von|eines|einer|aller)
  reversing: nicht|kein\w*|nie|wenn|falls|nur|außer|falsch|mythos|glaub\w+|ohne
  dated: im jahre?|um|frühjahr|frühling|sommer|herbst|winter
  on_day: am|im
  spanning: zwischen|von|vom
  of: von
  year_first: |-
    (?-i:wurden?|begann(?:en)?|brach|kam|fiel|starb|fand|trat|schloss|zog|gewann|verlor|
    [a-zäöü]+ten?(?= (?:der|die|das|sich|eine?)\b)|(?:ge|er|be|ver|zer)[a-zäöüß]+(?:t|en)(?=[.,]))
  undating: bis|vor|seit|wenn|nicht|nie|jahre nach
  schedule: klausur|hausaufgaben?|abgabe
  past: (?-i:[a-zäöüß]{3,}ten?)|wurden?|war(?:en)?|begann|brach|kam|fiel|starb|fand|trat|schloss|zog|gewann|verlor
  measuring: stieg|steigt|sank|sinkt|schwankt|liegt
  unit: k?m|k?g|metern?|kilometern?|jahren?|tagen?|euro|mal|millionen|umdrehungen
  counted: versuchen?|fällen?|patienten|menschen|personen|proben|soldaten|einwohnern?
  happening: \w*krieg|schlacht|vertrag|frieden?|\w*revolution|\w*gesetz|verfassung|\w*krise
  sequel: dann|aber|schließlich
  study: studien?|experimente?|forscher|et al
  chronology: zeitleiste|zeittafel|chronik|chronologie|ereignisse
  history: geschichte|mittelalter
  date_column: jahr|datum|zeit
  event_column: ereignis(?:se)?
  answer: antwort|lösung
  correct: ja|richtig
  shown: zeigt|unten|oben|hier|folgende[mnrs]?|betrachte
  figure: abbildung|bild|diagramm
  meaning: definition|bedeutung|beschreibung
  denying: 'nicht|nie|niemals|kein(?:e[mnrs]?)?|ohne|nichts|niemand|weder|fehl(?:t|en|te|ten)'
  withholding: 'un(?!ter|d)\w{4,}|\w{3,}(?:los|frei)(?:e[mnrs]?)?|kaum|außer|statt|nur|verhinder\w+'
  not_denying: 'nicht nur'
  qualifying: 'neue?|[ivx]+'
  percent: 'prozent'
  per: 'pro'
  months: 'januar februar märz april mai juni juli august september oktober november dezember'
  ranks: |-
    erste[mnrs]? zweite[mnrs]? dritte[mnrs]? vierte[mnrs]? fünfte[mnrs]? sechste[mnrs]? siebte[mnrs]?
    achte[mnrs]? neunte[mnrs]? zehnte[mnrs]?
  amounts: |-
    ein(?:e[mnrs]?)?=~1 beide[nr]?=~2 sechzehn=16 siebzehn=17 zwanzig=20 dreißig=30 vierzig=40
    fünfzig=50 sechzig=60 siebzig=70 achtzig=80 neunzig=90 hundert=*100 tausend=*1e3 million(?:en)?=*1e6
    milliarden?=*1e9 billion(?:en)?=*1e12 hälfte=*1/2 drittel=*1/3 viertel=*1/4
say:
  which: "Welcher Begriff ist so definiert?\n\n{meaning}"
  define: "Erkläre mit eigenen Worten: {term}"
  contrast: "Worin unterscheiden sich diese beiden?\n\n{one} / {other}"
  why: "{effect}. Warum?"
  complete: "Ergänze aus dem Gedächtnis:\n\n{lead}"
  output: "Was gibt dieser Code aus?\n\n{code}"
  judge: "Richtig oder falsch?\n\n{statement}"
  "true": "Richtig"
  "false": "Falsch"
  situation: "{situation}\n\nWelche Aussage trifft hier zu?"
  mistake: "Jemand sagt: „{belief}“ Was ist daran falsch?"
  with_unit: "Gib auch die Einheit an."
  in_unit: "Gib die Antwort in {unit} an."
  figure: "Runde auf {count} signifikante Stelle."
  figures: "Runde auf {count} signifikante Stellen."
  decimals: "Runde auf {step} genau."
  as_fraction: "Gib einen vollständig gekürzten Bruch an."
  as_decimal: "Gib eine Dezimalzahl an."
  as_scientific: "Verwende die wissenschaftliche Schreibweise."
  at_least: "Gib mindestens 3 signifikante Stellen an."
  within: "Eine Abweichung von {margin} ist erlaubt."
  factored: "Gib das Ergebnis faktorisiert an."
  expanded: "Gib das Ergebnis ausmultipliziert an."
  simplified: "Gib das Ergebnis vereinfacht an."
  order: "Bringe sie in die richtige Reihenfolge.\n\n{lead}"
  chronology: "Ordne diese Ereignisse, das früheste zuerst."
  see_section: "Lies noch einmal „{section}“."
  not_this: "Diese ist es nicht:\n\n{option}"
  starts: "Es beginnt mit „{start}“."
  comes_first: "Das kommt zuerst: {step}"
  use_words: "Verwende diese Begriffe: {words}"
  work_out: "Rechne das aus:\n\n{formula}"
  covers: umfasst
  defines: definiert
  means: bedeutet
  involves: behandelt
  states: besagt
  kind_of: ist eine Art von
  uses: wird erklärt mit
  leads_to: ist nötig für
  refutes: widerlegt den Irrtum
  practise: wird geübt mit
  transfer: überträgt sich auf
  links_to: verweist auf
