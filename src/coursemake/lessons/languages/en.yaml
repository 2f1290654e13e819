# Cues and headings are regular expressions that match whole words in any letter case.
# A long one is broken after a bar. The English headings are understood in every language.
headings:
  objectives: |-
    (?:learning |lesson |chapter )?(?:objectives?|outcomes?|goals|aims)|what you(?:.ll| will) learn|
    by the end of this .*
  summary: |-
    (?:\w+ )?summary|key (?:points|takeaways|ideas|facts|concepts)|takeaways|recap|main points|tl;dr|
    conclusions?
  glossary: glossary|(?:key |important )?(?:terms|vocabulary|definitions|terminology)
  exercise: |-
    exercises?(?:\W.*)?|(?:review|practice|study|check|self.check|discussion) (?:questions?|problems?)|
    practice|questions|homework|(?:\w+ )?quiz|multiple choice|free response|check your understanding|
    (?:test|check) yourself|challenge|warm.up|starter|worksheet|your turn|try it|problems|activities|exam practice|
    (?:section|part) \w+\W+(?:multiple choice|fill in .*|short answers?|questions)|fill in the (?:gaps|blanks)
  solution: '(?:solutions?|answers?|answer key|mark scheme)(?:(?: to | for |: | [-–(]).*(?:questions?|exercises?|homework|quiz|problems?|part|section|sheet|test|\d).*)?'
  admin: do now|admin|housekeeping|announcements?|notices|equipment
  transfer: 'critical thinking(?: questions)?|further questions|extension questions'
  reflection: 'personal application(?: questions)?|reflections?(?: questions)?'
  example: (?:an |worked |another )?examples?(?:\W.*)?|.* examples?|case study(?:\W.*)?
  warning: (?:common )?(?:mistakes?|misconceptions?|pitfalls?)|warning|caution
  prerequisites: prerequisites?|before you (?:start|begin)
  references: |-
    references|bibliography|(?:further|suggested|recommended) readings?(?:\W.*)?|readings about .*|see also|
    (?:additional |further )?resources|acknowledge?ments?.*|(?:table of )?contents|credits|licen[cs]e|
    link to learning|click and explore|concepts? in action|footnotes|works cited
cues:
  # What a prompt asks of a number. A count stands before the first two.
  to_figures: 'sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits?)|s\.?f'
  to_decimals: 'decimal places?|decimals|d\.?p'
  at_least: 'at least'
  one: 'one|a'
  nearest: 'to the nearest'
  to_hundredths: 'nearest (?:penny|cent|hundredth)'
  to_tenths: 'nearest tenth'
  to_units: 'nearest (?:whole \w+|integer|pound|dollar|euro|percent)'
  to_tens: 'nearest ten'
  to_hundreds: 'nearest hundred'
  as_fraction: 'as an? (?:\w+ )?fraction|(?:lowest|simplest) (?:terms|form)'
  as_decimal: '(?:as|to|into) a decimal(?! place)'
  as_scientific: 'standard form|scientific notation'
  exact: 'exact (?:value|form|answer)|in terms of \S*(?:π|pi)|surds?'
  degrees: 'degrees(?! (?:celsius|fahrenheit|c\b))'
  # A prompt that asks for an expression in this form.
  factored: factori[sz]e\w*|factor(?:ed)?(?! of| is| by)
  expanded: expand\w*|multiply out|without (?:brackets|parentheses)
  simplified: simplif\w+|simplest|lowest terms
  # Says that the order of a list matters.
  sequence: steps|stages|phases|in (?:this )?order|sequence|procedure|algorithm|process
  # Gives away a step's place.
  placing: ^(?:first|second|third)|then|next|finally|lastly|after(?:wards)?|later|again|repeat|steps? \d
  # Words that carry no subject matter.
  stop: |-
    a about above after again all also an and another any are as at be because been before being
    between both but by can cannot could did do does during each either else even every few for from had
    has have he her here him his how however i if in into is it its just like many may me might
    more most much must my neither no nor not now of often on once one only or other our out over
    own s same she should since so some such t than that the their them then there these they this
    those through thus to too two under until up upon us use used uses using very via vs was we
    well were what when where whether which while who whom whose why will with within without would
    yes you your always never usually
  article: an?|the
  indefinite: an?
  person: who
  before_verb: to|can|must|we|you
  instance: (?:an|another|one) example of
  whereas: whereas|while
  when: if|when
  # A sentence with one of these three does not hold of every case.
  partial: (?<!the )(?<!at )most|some|(?<!as )(?<!how )many
  hedging: mostly|usually|often|sometimes|typically|generally|(?-i:may)|might|tends? to|likely|probably
  excepting: except|with the exception of|unless
  occasions: cases|instances|circumstances|situations
  able: can|could
  # `In a closed system, …` gives a condition.
  setting: ^(?:in|under|during|without) (?!addition|effect|fact|general|other|contrast|short|summary|turn)[^,\d]{3,40},(?= )
  depending: then|so|without|unless|only|because
  supposing: if|provided that|as long as|only when
  hearsay: (?:many |some |most )?(?:students|people|learners|beginners) (?:\w+ )?(?:believe|think|assume) that
  in_fact: in fact|in reality|actually
  # An exercise with one of these needs the one before it.
  follow_on: ^(?:this|these|it|repeat|hence|for the same)|your (?:answer to|previous)|(?:question|part) \d
  # `X is the …` with one of these is a definition.
  genus: |-
    (?:view|rule|principle|statement|belief|idea|theory|doctrine) (?:that|of)|(?:ability|tendency) (?:to|of)|
    (?:branch|study|ratio|measure|rate|probability|amount|process|quantity),? (?:of|by which|at which|assuming)
  # Nouns that take no article: `X is evidence that …`.
  mass: evidence|information|knowledge|material|matter|energy|money|income|behaviou?r|tissue|software|conduct
  that_which: that|which|who|whose|where|in which|formed|made|used
  anything: any(?:thing)?|something
  # A sentence that opens so leans on the one before it.
  opener: |-
    it|its|they|their|he|she|his|her|that|those|such|so|but|and|or|yet|also|then|thus|hence|however|
    therefore|instead|similarly|likewise|moreover|furthermore|additionally|finally|next|first|second|
    third|lastly|meanwhile|otherwise|consequently|conversely|nevertheless|nonetheless|still|again|now|
    indeed|actually|rather|besides|alternatively|namely|basically|yes|no|ok|well|which|where|both|
    another|others?|each of|all of|later|soon|afterwards?|eventually|subsequently|ultimately|
    in (?:addition|contrast|fact|other words|particular|turn|short|the end|response|comparison|that case|doing so)|
    for (?:example|instance)|e\.g|i\.e|as (?:a result|such|before|an example)|on the other hand|by contrast|
    at the same time|after all|of course|note|notice|recall|remember|suppose|consider|imagine|say|let|see|
    try|look|watch|visit|read|click|check|think|given|assume|perhaps|maybe|unfortunately|fortunately|
    (?:for |when |if )?the (?:first|second|third|last|other|former|latter|same|next|rest)|is|are|has|not(?! all| every| only)|
    (?:[^\s,]+ ){1,4}then|(?:\S+ ){1,2}also(?=(?: \S+){1,3}$)|
    the (?:result|answer|reason|idea|problem)|the (?:equation|difference)(?! of | between | (?!is )\w+ is )
  # A sentence that holds one of these points outside itself.
  pointing: |-
    this|these|here|above|below(?! \d)|the following|as follows|previous(?:ly)?|earlier|aforementioned|
    figures?|the (?:table|equation|diagram|example|picture|graph|image)|again|hopefully|do (?:that|so)|though(?=\.)|one more|such(?! as| that)|
    (?:next|last|later|upcoming|another|other|future) (?:section|chapter|lesson|episode|slide)s?|let.s|let us|
    we(?:.ll|.ve)|(?:is|are) now|we (?:will|would|have|now|just|saw|did|turn|discuss\w*)|you (?:will see|saw|just|did|have seen)|
    (?:last|next) (?:week|lesson|class)|tomorrow|today (?:we|i)|(?:on|by|due|for) (?:mon|tues|wednes|thurs|fri)day(?!, \w+ \d)|
    i|my|me|our|https?|www
  # A sentence that ends "was the author" leaves out of what.
  relational: (?:is|are|was|were) the (?:author|writer|result|outcome|cause|reason|winner|leader|culprit)s?
  # After a comma, an aside whose date is not that of its sentence.
  digression: who|whom|whose|which had
  # A prompt with one of these points at an expression.
  displayed: this|below|following|shown|(?<!an )expression
  # A number in one of these is no part of a problem's data.
  precision: \w+ (?:decimal places?|significant (?:figures?|digits?)|d\.?p|s\.?f)|nearest \w+
  # In order, from two.
  numerals: two three four five six seven eight nine ten eleven twelve
  # In a term that the author marked, one of these leans on nothing, unless it counts one of those.
  rank: first|second|third|last
  enumerated: |-
    (?:one|option|approach|reason|stage|phase|solution|question|argument|line|column|row|group|factor|thing|
    version|objection|technique|strategy|category|item|term|section|half)s?
  # A phrase that opens so is advice or an action, and not a term.
  verb: |-
    (?:take|get|make|keep|put|do|don.t|be|have|apply|perform|avoid|choose|write|create|reduce|maintain|
    evaluate|compute|calculate|add|remove|find|go|give|try|ask|ensure|define|select|repeat|identify)s?|
    \w+ an?|\w+ \w+s with|\w+ly \w+(?:es|[^s]s)|\w+ \w+(?:ive|ent|al|ful|ous|ate)ly
  # Words too general to be worth a blank, unless the author defines them.
  vague: |-
    (?:data|type|kind|rule|method|call|example|problem|thing|way|basic|introduction|overview|result|use|idea|
    part|step|case|point|work|application|background|review|detail|issue|people|time|world|war|life|
    change|effect|role|form|structure|propert(?:y|ie)|name|value|file|scientist|algorithm|model)s?
  # `Label: …` with one of these says something of the section's subject.
  aspect: |-
    (?:the )?(?:(?:main|general|key|basic|big) )?(?:idea|difference|goal|intuition|purpose|advantages?|
    disadvantages?|pros|cons|drawbacks?|limitations?|motivation|definition|assumptions?|causes|treatment|
    management|symptoms|signs|uses|effects|observation|explanation|evidence)
  speaker: we|you|your|us
  pronoun: it|its|they|them|their|he|she|him|his|her
  # `Label: …` with one of these defines nothing.
  label: |-
    (?:\w+ )?(?:notes?|examples?|hints?|tips?|idea|answers?|solutions?|questions?|problems?|goals?|steps?|
    summary|difference|warning|caution|remarks?|proof|exercises?|intuition|properties|pros|cons|
    advantages?|disadvantages?|results?|reminder|objectives?|outputs?|inputs?|sources?|credits?|methods|applications)(?: \w)?|
    facts?|truth|reality|important|remember|definition|theorem|lemma|see also|todo|date|author|latex|syntax|usage|why|how|what|
    yes|no|nb|q|a|e\.g\.?|i\.e\.?|(?:figure|table|case|part|option|week|day|chapter) \w+|\w+ \d\d?(?:\..*)?
  # These look like labels, and can be terms.
  compound: |-
    (?!(?:key|main|big|the|my|our|your|next|first|second|third|last|final|real|only|same|other|good|bad|best|better|
    possible|common|important|basic|simple|sample|example|model|worked|practice|exam|discussion|review|essential|
    guiding|bonus|challenge|homework|expected|learning|lesson|image|photo|picture|figure|data) )
    \w+ (?:source|solution|difference|question|problem|propertie|method|output|input|goal|proof)s?
  # `X is a …` with one of these is a remark on X, unless X is marked. With the next it always is.
  opinion: |-
    \w+est|most|only|best|same|very|good|key|main|powerful|useful|important|popular|great|poor|bad|handy|
    convenient|difficult|tricky|fascinating|interesting|wonderful|(?:choice|option|matter)(?! (?:between|of which))
  one_of_many: |-
    (?:just|only|merely|but) (?:one|an?)|one of (?:many|several)|one (?:\w+ ){1,3}(?:among|of many|of several)|
    one (?:possible |such )?(?:choice|option|example|possibility|answer|reason|way)
  # `Label: …` with one of these is class business, even in a glossary.
  admin: homework|reminder|due|deadline|exam tip|seats|seating|equipment|next (?:week|lesson)|don.t forget
  is: (?:is|are) defined (?:as|to be)|refers? to|means|denotes|is|are
  states: (?:says|states|holds) that
  called: called|known as|termed|referred to as|named|we (?:call|say|refer to)|the (?:technical )?term for
  # `This is called …` defines by the sentence before.
  that: this|these|that|such
  alias: |-
    also (?:called|known as|termed|named)|(?:sometimes|also) referred to|sometimes called|renamed|synonym\w*|interchangeabl\w+|
    another (?:name|word|term)|same as|a\.?k\.?a|, or
  kind_of: (?:type|kind|form|class|variety|subtype) of
  see: 'see(?: also)?'
  because: because(?! of)
  # A passage that explains is worth a model's questions.
  explaining: because|therefore|thus|so that|as a result|caus\w+|leads? to|led to|results? in|allows?|depends?|means|requires?|prevents?
  # What can follow a complete noun phrase.
  relative: that|which|who|where|whose|in|with|for|to|by|from|on|at|into|through|during|when|because|as|so|of|\w+ed by
  joining: and|or|nor
  analogy: |-
    analog(?:y|ous)|think of .{1,60} as|(?:is|are|acts?|works?|much|just|bit) like an?|^like an?|just as an?|
    imagine|(?<!-)intuitive(?:ly)?|intuition|metaphor|can be (?:compared|likened) to|compare it to|thought of as
  caution: |-
    misconceptions?|common (?:mistake|error|confusion|pitfall)|be careful|beware|watch out|keep in mind|
    (?:often|commonly|sometimes|easily|not to be|not be) confused|do not confuse|mistakenly|a mistake to|
    (?:does|do) not (?:necessarily )?mean|not the same (?:thing )?as|contrary to|tempting to|a myth|important difference
  example: for example|for instance|as an example|suppose|consider (?:an?|the)
  # Cutting one of these from a sentence can turn its meaning round.
  reversing: |-
    not|no|never|nor|neither|none|\w+n.t|cannot|if|unless|only|except|when|whether|false\w*|wrong\w*|untrue|
    myth|incorrect\w*|mistak\w+|misconception|believ\w+|belief|thought|think|claim\w*|assum\w+|suppos\w+|
    doubt\w*|den(?:y|ies|ied)|rarely|seldom|hardly|few|some|without|said|argue\w*
  # What follows a heading or a label with one of these may be false, so it makes no claim.
  falsehood: |-
    myths?|misconceptions?|misunderstandings?|fallac(?:y|ies)|mistakes?|pitfalls?|wrong|untrue|incorrect|
    false(?! (?:positive|negative|memor)\w*| values?)|wrongly|mistakenly|(?:weak|bad|poor) (?:answer|example)s?
  # In a heading, these name a subject and announce no falsehood.
  wrong_as_subject: |-
    (?:it|things?|what|\w+ion|code|programs?|cells?|markets?|can|could|may|might) (?:go(?:es)?|went) wrong|gone wrong|
    right (?:and|from) wrong(?! \w+s\b)|(?:civil|moral|legal|private|public|morally) wrong(?! \w+s\b)|
    (?:what|when) (?:is|makes) (?:an? )?(?:\w+ )?wrong(?! \w)(?<!what is wrong)|\w+ing (?:is |ever |always )*wrong
  # The same for a list after a line with one of these.
  forbidding: do not|don.t|never|avoid|believ\w+|errors?
  # So may all that stands under a heading with one of these.
  doubtful: |-
    a lie|lies|(?:spot|find|fix|correct) the \w+|believed|(?:once|used to|people|ancients) (?:thought|think|say)|
    match(?:ing)? (?:the|each|up|exercise|activity)|mark \S+ (?:homework|work|answers?)|odd one out
  # A paragraph with one of these sets the list or table after it as a task.
  task: |-
    (?:^|(?<=[.!?] ))(?:match|unscramble|underline|circle|tick|translate) (?:each|the|these|all)|write \w+ or \w+|
    decide (?:if|whether|which)|(?:fix|correct) (?:it|them|these|each)|(?:one|an?) (?:error|mistake) in each|
    each .{0,30}(?:error|mistake)|true or false|wrote these|(?:these|following|each) sentences?|sentences below|
    which .{0,40}(?:true|false|wrong|lie)
  # A sentence that opens so takes back the one before it.
  denial: |-
    (?:but )?(?:that|this|it)(?:.s| is| was) (?:\w+ )?(?:wrong|false|not (?:true|right|so|correct)|untrue|incorrect|an? myth|nonsense|a mistake)(?! that| to)|
    .{0,80}(?:no longer (?:the law|accepted|true)|was (?:later )?(?:abandoned|overruled))|
    (?:wrong|false|fiction|myth|no|nope|not (?:true|so|quite))(?=[!.:]| [-–—])
  # A sentence with one of these takes back all before it in the paragraph.
  disproved: disproved|debunked|refuted|(?:proved|was|were|to be) wrong
  fact: facts?|truth|reality|correction|right|correct|actually
  "true": true|correct
  "false": false|incorrect|wrong
  true_letter: t
  false_letter: f
  # A year after one of these is the year in which something happened.
  exactly: 'in(?: \w+)?|on \w+ \d+,?|on \d+ \w+'
  # What comes just before the date of an event, and before a span of two dates.
  dated: |-
    (?:in|during)(?: early| late| mid| the year)?|^by|
    (?:spring|summer|fall|autumn|winter|start|beginning|end|morning|evening|night) of
  on_day: 'on'
  spanning: from|between
  of: of
  # A year that stands before one of these needs no word before it.
  year_first: (?<=^\d{4} )(?:saw|marked)
  # A date after one of these, in its clause, is not that of what the sentence tells.
  undating: |-
    like|unlike|until|till|before|since|if|not|never|\w+n[’']t|than|compared|
    (?:years?|months?|decades?|centur(?:y|ies)|long) after
  foreseen: (?-i:will)|would have|(?:expected|projected|predicted|forecast) to
  schedule: |-
    homework|(?:is|are|essay|coursework|project) due(?! to)|deadline|exams?|quiz|syllabus|half.term|no class|
    copyright|last (?:updated|revised|modified)|accessed|retrieved
  past: |-
    (?<!is )(?<!are )(?!hundred)\w{2,}[^e\W]ed|kept|taught|told|found|chose|threw|paid|agreed|freed|was|were|had|did|be(?:gan|came)|fell|rose|won|lost|led|took|gave|made|came|went|
    fought|built|wrote|broke|met|left|fled|held|sent|sank|struck|overthrew|withdrew|ran|saw|set|put|split|spread|
    brought|bought|sold|beat|drove|grew|laid|shot|swept
  # A number after one of these, or before a unit or a thing counted, is no year.
  measuring: |-
    (?:rang|var|increas|decreas|reduc|multipl|divid|drop|climb)\w*(?! in )|(?:r[io]ses?|grew|grows?|f[ae]lls?)(?= from| by)|
    result\w*(?= in)|(?:numbers?|values?|scores?|integers?|prices?)(?: \w+)?(?= from| between)|
    (?:rooms?|pages?|lines?|ports?|sections?|articles?|error|code)(?= $)
  odds: '(?:\d{1,3}|one|two|three|five|once|chances?)(?: \w+(?<!ed))? in'
  unit: |-
    (?-i:[kcmnµ]?m|[km]?g|[km]?[lLsVWJ]|[kMG]?Hz|[kKMG]B|K|N|rpm|ppm|k?Pa|kcal|px)|per ?cent|times|steps|
    (?:kilo|centi|milli)?(?:met(?:re|er)|gram|lit(?:re|er)|second|byte)s|miles|feet|tons|tonnes|acres|degrees|
    dollars|pounds|euros|minutes|hours|days|years|words|pixels|bits|million|billion
  counted: |-
    trials|runs|tosses|throws|samples|cases|patients|participants|subjects|students|adults|children|people|men|
    women|births|cells|tests|households|iterations|epochs|rows|pieces|copies|ways|countries|languages
  # Besides the small words and past verbs, these can follow a year.
  onward: against|near|despite|amid|across|along|around|towards?|outside|alone|following|using|ending|making|leaving
  # The name of an event has one of these.
  happening: |-
    wars?|battles?|siege|treaty|peace|revolutions?|revolt|rebellion|(?:up)?rising|mutiny|riots?|massacre|crusade|
    invasion|conquest|acts?|laws?|ordinance|proclamation|amendment|edict|decree|constitution|charter|congress|council|conference|election|coup|
    crisis|crash|panic|depression|famine|plague|fire|earthquake|eruption|strike|armistice|reforms?|compromise|fall
  # An event's sentence may open with one of these, though others that do lean on their neighbours.
  sequel: however|then|finally|later|meanwhile|eventually|but|and|so|next
  possessive: his|her|its|their
  ordinal: the (?:first|second|third|last)(?! (?:of|one|was|is|came|\w+ed)\b)
  # A sentence with one of these reports research.
  study: |-
    stud(?:y|ies)|experiments?|surveys?|(?:meta-)?analysis|researchers?|et al|colleagues|(?:clinical|randomi[sz]ed) trials?|
    participants|(?:found|showed|reported|argued|concluded|demonstrated|proposed|suggested) that|(?:a|the) (?:paper|review)
  # Headings of a list of dates and of a history, and of a table's columns.
  chronology: time ?lines?|chronology|dates|events
  history: history|historical|empire|dynasty|middle ages|medieval
  date_column: years?|dates?|when
  event_column: events?|what happened|developments?|milestones?|description|battle|treaty
  # A line that introduces a formula or a list ends or begins like this.
  follows: 'as follows|the following(?: \w+)?'
  # A heading or a line with one of these promises a list.
  listing: |-
    tips|steps|types|kinds|reasons|properties|(?:dis)?advantages|rules|stages|phases|components|causes|
    strategies|characteristics|aspects|principles|features|criteria|requirements|benefits|ways|axioms|
    (?:two|three|four|five|six|seven) (?:\w+ )?\w+s(?=:)
  # The entries of a list that follows one of these only finish its sentence.
  unfinished: it|they|to|that|will|should|must|can|may
  # A key point can be asked for up to one of these.
  pivot: |-
    by(?= \w+ing )|depends? (?:\w+ly )?on|leads? to|results? in|consists? of|(?:is|are) (?:used|needed) (?:to|for)|
    (?:is|are) (?:caused|determined) by|allows? (?:us|you) to|helps? (?:us |you )?to|so that|in order to|
    ^the (?:more|less) [^,]{12,120},(?= the )
  # These make an arrow's label say too little.
  hedge: other|several|many|lots|two|three|new|also|most|more|higher|been
  auxiliary: is|are|was|were|has|have|had|do|does|can|may|will|must|should
  given: '(?:is|are) (?:defined|given|written|expressed|calculated|computed) (?:as|by)'
  answer: (?:correct |right )?(?:answer|solution|option|choice)
  correct: (?:this is |is )?(?:the )?(?:correct|right|solution)|yes|true
  # Options that speak of each other must keep their order.
  options: (?:all|none|both|neither|any) of (?:the above|these)|(?:both )?[a-d] (?:and|&|or) [a-d]
  figure: |-
    figures?(?! out| of speech)|diagram|picture(?! an? | yourself)|image|painting|photo(?:graph)?|cartoon|
    graph (?:above|below)|the table|video
  # With one of these, even `a picture` is one that the reader must see.
  shown: shown|shows|above|below|here|attached|provided|given|following|watch|look at|see
  within: (?:in|on|into|across|within) the
  elsewhere: (?<!of the )above|our (?:plots?|graphs?)|previous (?:exercise|question|problem)
  meaning: definition|meaning|description|purpose|function|what it \w+
  # The entailment check. These deny, the next may stand in for a denial, and the last only look like one.
  denying: 'not|no|never|neither|none|nothing|nobody|nowhere|without|lack(?:s|ed|ing)?'
  withholding: |-
    nor|fail\w*|refus\w+|un(?!der|i[tvfoqc]|til)\w{4,}|non\w{3,}|\w{3,}less|absen\w+|free|rather|
    instead|rarely|seldom|hardly|im(?:possible|permeable|mune)|in(?:capable|dependent\w*|sufficient|
    soluble|visible|active)|prevent\w*|prohibit\w*|forb[ai]d\w*|ban(?:s|ned)?|barred|den(?:y|ies|ied)|
    except|exclud\w+|stop\w*|ceas\w+|missing|devoid|zero|only|little|few|avoid\w*|reject\w*
  not_denying: 'not (?:only|just(?! as)|merely)|(?<=whether )or not|no(?=\. ?\d)|no (?:doubt|matter)'
  # These come and go with a denial.
  with_denial: 'do|does|did|any|ever'
  # With one of these, a name is that of another thing.
  qualifying: |-
    (?:north|south|east|west)(?:ern)?|new|old|upper|lower|great|latin|central|holy|anti|non|jr|sr|
    junior|[ivx]+
  # A first word like this is taken for no name.
  common: |-
    \w{2,}(?:[^s]s|ly|ing|ed|tion|ment|ity|al|ous|ive)|people|children|men|women|every\w+|some\w+|
    several|despite|among|today|almost|unlike
  percent: 'per ?cent'
  per: 'per'
  # Lists, in which each entry is a regular expression. Months and ranks are in order.
  months: |-
    jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)?
    oct(?:ober)? nov(?:ember)? dec(?:ember)?
  ranks: |-
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
  # A place and its people are one name. `-a` and `-an` are known without this list.
  peoples: |-
    china|chinese japan(?:ese)? vietnam(?:ese)? france|french spain|spanish britain|british england|english
    ireland|irish scotland|scottish wales|welsh germany|germans? italy|italians? greece|greeks? rome|romans?
    europe(?:ans?)? egypt(?:ians?)? mexico|mexicans? canada|canadians? brazil(?:ians?)? portugal|portuguese
    poland|polish sweden|swedish norway|norwegians? denmark|danish turkey|turkish netherlands|dutch
    switzerland|swiss athens|athenians? iran(?:ians?)? iraq(?:is?)? israel(?:is?)? pakistan(?:is?)?
  # These open a passage that does not say whom or what it is about.
  unnamed: he|she|it|they|the (?:book|novel|play|poem|film|series|show|album|song|game|company|band)
  unnamed_owner: his|her|its|their
  # Number words besides those of the grading tables. A * multiplies, and a ~ is not always a number.
  amounts: |-
    one=~1 single=~1 once=~1 both=~2 pair=~2 couple=~2 twice=~2 double[sd]?=~2 triple[sd]?=~3
    thirtieth=30 dozen=*12 hundred=*100 thousand=*1e3 million=*1e6 billion=*1e9 trillion=*1e12 half=*1/2
    halves=*1/2 thirds=*1/3 quarters=*1/4 fourths=*1/4 fifths=*1/5 sixths=*1/6 eighths=*1/8 tenths=*1/10
say:
  which: "Which term has this definition?\n\n{meaning}"
  define: "Explain in your own words: {term}"
  contrast: "What is the difference between these two?\n\n{one} / {other}"
  why: "{effect}. Why?"
  complete: "Complete from memory:\n\n{lead}"
  output: "What is the output of this code?\n\n{code}"
  judge: "True or false?\n\n{statement}"
  "true": "True"
  "false": "False"
  situation: "{situation}\n\nWhich statement is true here?"
  mistake: "Someone says: “{belief}” What is wrong with that?"
  with_unit: "Give the unit too."
  in_unit: "Give your answer in {unit}."
  figure: "Round to {count} significant figure."
  figures: "Round to {count} significant figures."
  decimals: "Round to the nearest {step}."
  as_fraction: "Give a fraction in its lowest terms."
  as_decimal: "Give a decimal."
  as_scientific: "Use scientific notation."
  at_least: "Give at least 3 significant figures."
  within: "An answer within {margin} counts as right."
  factored: "Give it in factored form."
  expanded: "Give it with the brackets multiplied out."
  simplified: "Give it in its simplest form."
  order: "Put these in the right order.\n\n{lead}"
  chronology: "Put these events in order, the earliest first."
  see_section: "Look again at “{section}”."
  not_this: "It is not this one:\n\n{option}"
  starts: "It starts with “{start}”."
  comes_first: "This comes first: {step}"
  use_words: "Use these terms: {words}"
  work_out: "Work this out:\n\n{formula}"
  # The labels of a map's arrows.
  covers: covers
  defines: defines
  means: means
  involves: involves
  states: states
  kind_of: is a kind of
  uses: is defined using
  leads_to: is needed for
  refutes: corrects the false belief
  practise: is practised by
  transfer: carries over to
  links_to: links to
