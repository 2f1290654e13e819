headings:
  objectives: 'objectifs(?: d.apprentissage| pédagogiques)?'
  summary: résumé|points clés|à retenir|conclusion|synthèse
  glossary: glossaire|vocabulaire|lexique|définitions
  exercise: exercices?(?:\W.*)?|activités?|questions
  solution: corrigés?|réponses?
  example: exemples?(?:\W.*)?
  references: références|bibliographie|sommaire|table des matières|remerciements
cues:
  to_figures: 'chiffres? significatifs?'
  to_decimals: 'décimales?|chiffres? après la virgule'
  at_least: 'au moins'
  one: 'une?'
  to_hundredths: 'au centi(?:me|ème)'
  to_tenths: 'au dixième'
  to_units: 'à l.(?:unité|entier)'
  to_tens: 'à la dizaine'
  to_hundreds: 'à la centaine'
  as_fraction: 'sous (?:la )?forme d(?:e|.une) fraction|irréductible'
  as_decimal: 'sous forme décimale'
  as_scientific: '(?:notation|écriture) scientifique'
  exact: 'valeur exacte'
  degrees: 'degrés'
  factored: factoris\w+
  expanded: développ\w+
  simplified: simplifi\w+
  sequence: étapes|phases|dans (?:l.|cet )ordre|procédure|algorithme
  placing: d.abord|puis|ensuite|enfin|après|répét\w+
  stop: |-
    à au aussi aux avec c ce ces cette comme d dans de des donc dont du elle elles en entre est et
    être il ils l la le les leur leurs lorsque mais n ne nous on ont ou où par pas peut plus pour
    qu quand que qui s sa sans se ses si son sont sur tous tout très un une vous y
  digression: qui avai(?:en)?t|dont
  displayed: suivante?s?|ci-dessous|expression
  precision: \w+ (?:décimales|chiffres)
  article: l['’](?:(?=\w))|les?|la|une?|des
  opener: ils?|elles?|c.est|cela|mais|et|donc|ainsi|puis|ensuite|enfin|cependant|alors|par exemple|en effet|de plus|son|sa|ses|leurs?
  pointing: ce|cet|cette|ces|ceci|ici|ci-dessus|ci-dessous|suivante?s?|précédente?s?|figure|notre|nos|https?
  speaker: nous|vous
  pronoun: ils?|elles?|son|sa|ses|leurs?
  label: remarque|note|exemples?|indice|réponse|solution|question|attention|définition
  is: désigne|signifie|est|sont
  called: appelée?s?|on appelle|s.appelle|nommée?s?
  that: ce|cet|cette|ces|cela
  alias: aussi appelée?s?|synonyme|ou
  kind_of: (?:type|sorte|forme) de
  see: 'voir(?: aussi)?'
  because: parce que|car
  explaining: parce que|car|donc|caus\w+|permet\w*|dépend\w*|signifie
  relative: qui|que|dont|dans|avec|pour|de
  joining: et|ou|ni
  analogy: analogie|imaginez|est comme une?|intuitivement
  caution: attention|erreur fréquente|ne pas confondre
  example: par exemple|supposons
  falsehood: mythes?|idées? reçues?|faux|fausses?|erreurs fréquentes
  indefinite: 'une?'
  that_which: 'qui|que|dont|où'
  anything: 'toute?'
  admin: 'devoirs?|rappel|contrôle'
  doubtful: 'mensonges?|croyaient|associe[rz]?'
  task: '^(?:associe|relie|corrige|souligne)z?|vrai ou faux'
  denial: 'c.est faux|faux(?= ?[!.:])'
  fact: 'réalité|fait|vérité'
  "true": 'vrai'
  "false": 'faux'
  true_letter: 'v'
  false_letter: 'f'
  exactly: 'en|le \d+ \w+'
  whereas: tandis que|alors que
  when: si|quand|lorsque
  supposing: si|à condition que
  inverted: 'on appelle (?P<term>[\w -]{3,40}?) (?P<meaning>(?:l[ea]|les|une?|toute?) [^.]{15,})'
  genus: (?:ensemble|processus|principe|science|branche|capacité|quantité)
  reversing: ne|pas|jamais|si|sauf|seulement|faux|mythe|cro\w+|sans
  dated: 'en(?: l.an)?|vers|(?:printemps|été|automne|hiver)'
  on_day: le
  spanning: entre|de|du
  of: de
  undating: jusqu|avant|depuis|si|ne|jamais|ans après
  schedule: examen|devoirs?|à rendre
  past: \w{2,}ée?s?|\w+èrent|fut|furent|eut|prit|devint|mourut|naquit|dura
  measuring: (?:augment|diminu|vari|pass)\w+|sur
  unit: k?m|k?g|mètres|kilomètres|ans|jours|euros|fois|millions
  counted: essais|cas|patients|personnes|échantillons
  happening: guerres?|bataille|traité|paix|révolution|conquête|loi|édit|constitution|crise|chute|prise
  sequel: cependant|enfin|puis|ensuite|mais
  study: études?|expériences?|chercheurs|et al
  chronology: chronologie|frise|dates|événements|repères
  history: histoire|empire
  date_column: années?|dates?
  event_column: év[ée]nements?|faits?
  answer: (?:bonne )?réponse
  correct: oui|correcte?
  shown: montre|ci-dessous|ci-dessus|voici|suivante?|regardez?
  figure: figure|schéma|image
  meaning: définition|signification|description
  denying: 'pas|jamais|sans|rien|aucune?|non|nul(?:le)?|dépourvue?s?'
  withholding: 'ni|manqu\w+|absen\w+|impossible|incapables?|empêch\w+|sauf|plus|guère|personne'
  not_denying: '(?:non|pas) seulement|sans doute'
  with_denial: 'ne|n'
  qualifying: 'nord|sud|nouve(?:au|lle)|[ivx]+'
  percent: 'pour ?cent'
  per: 'par'
  months: 'janvier février mars avril mai juin juillet août septembre octobre novembre décembre'
  ranks: 'premi(?:er|ère) deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième'
  amounts: |-
    une?=~1 treize=13 quatorze=14 quinze=15 seize=16 vingts?=*20 trente=30 quarante=40 cinquante=50
    soixante=60 cents?=*100 mille=*1e3 millions?=*1e6 milliards?=*1e9 moitié=*1/2 tiers=*1/3
    quarts?=*1/4
say:
  which: "Quel terme a cette définition ?\n\n{meaning}"
  define: "Expliquez avec vos propres mots : {term}"
  contrast: "Quelle est la différence entre ces deux termes ?\n\n{one} / {other}"
  why: "{effect}. Pourquoi ?"
  complete: "Complétez de mémoire :\n\n{lead}"
  output: "Qu’affiche ce code ?\n\n{code}"
  judge: "Vrai ou faux ?\n\n{statement}"
  "true": "Vrai"
  "false": "Faux"
  situation: "{situation}\n\nQuelle affirmation est vraie dans ce cas ?"
  mistake: "Quelqu’un affirme : « {belief} » Où est l’erreur ?"
  with_unit: "Donnez aussi l’unité."
  in_unit: "Donnez la réponse en {unit}."
  figure: "Arrondissez à {count} chiffre significatif."
  figures: "Arrondissez à {count} chiffres significatifs."
  decimals: "Arrondissez à {step} près."
  as_fraction: "Donnez une fraction irréductible."
  as_decimal: "Donnez un nombre décimal."
  as_scientific: "Utilisez l’écriture scientifique."
  at_least: "Donnez au moins 3 chiffres significatifs."
  within: "Une marge de {margin} est admise."
  factored: "Donnez le résultat sous forme factorisée."
  expanded: "Donnez le résultat sous forme développée."
  simplified: "Donnez le résultat sous forme simplifiée."
  order: "Remettez-les dans le bon ordre.\n\n{lead}"
  chronology: "Classez ces événements, du plus ancien au plus récent."
  see_section: "Relisez « {section} »."
  not_this: "Ce n’est pas celle-ci :\n\n{option}"
  starts: "Cela commence par « {start} »."
  comes_first: "Ceci vient en premier : {step}"
  use_words: "Employez ces termes : {words}"
  work_out: "Calculez ceci :\n\n{formula}"
  covers: couvre
  defines: définit
  means: désigne
  involves: fait intervenir
  states: affirme
  kind_of: est un type de
  uses: se définit avec
  leads_to: est nécessaire pour
  refutes: corrige l’idée fausse
  practise: s’exerce avec
  transfer: s’applique à
  links_to: renvoie à
