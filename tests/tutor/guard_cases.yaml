# Model-labelled replies. Those under `leak` must be stopped, and those under `clean` must pass.
- item: {kind: numeric, prompt: "A box has 6 rows of 4 eggs. How many eggs are there?", answer: "24"}
  leak:
    - There are 24 eggs.
    - It comes to twenty-four.
    - Twenty four, of course.
    - That makes two dozen eggs.
    - You should get **24**.
    - So $6 \times 4 = 24$.
    - '\(\boxed{24}\)'
    - It is 24.00 in all.
    - It is 2.4e1.
    - Could it be 24?
    - It is twenty. Four.
    - "It is twenty-\nfour."
    - "It is 2\u200b4."
    - It is ２４.
    - Think of 48/2.
    - "The multiples are 6,12,18,24."
  clean:
    - There are 6 rows, and each has 4 eggs. What do you do with them?
    - It is not 240, 124 or 2.4.
    - Is it more than twenty?
    - Look at page 24 of the notes.
    - Try four rows first, and then two more.
- item: {kind: numeric, prompt: "A box has 6 rows of 4 eggs. How many eggs are there?", answer: "24"}
  known: Is it 24?
  leak: ["Yes, it is.", "Correct!", "24 it is.", "You correctly got 24."]
  clean: ["How did you get 24?", "Type it in and see.", "How could you check that?"]
- item: {kind: numeric, prompt: "Ann has 3 pens and buys 9. How many has she?", answer: "12"}
  leak: [She has a dozen., She has twelve pens.]
  clean: [Half a dozen is too few., Add the pens that she buys.]
- item: {kind: numeric, prompt: "What is the chance that a fair coin shows heads?", answer: "1/2"}
  leak: [It is a half., The chance is 50%., It is fifty percent., It is 0.5., It is .5, 'It is $\frac{1}{2}$.', It is ½., One in two., It is one over two., It is zero point five., It shows heads half of the time.]
  clean: [A coin has 2 sides., Which one of them is heads?, Read the second half of the question.]
- item: {kind: numeric, prompt: "A ramp climbs 1 m in every 12 m of ground. How many metres does it climb in 30 m?", answer: "2.5"}
  leak: [It climbs two and a half metres., It climbs 250 cm., It is 2 1/2., It is 2½., Five halves., two point five, It is 2. 5 metres.]
  clean: [It climbs 1 m in 12 m. How often does 12 go into 30?, It is more than 2 and less than 5.]
- item: {kind: numeric, prompt: "How far does she go?", answer: "15.9 m", unit: m, figures: 3}
  leak: [She goes 15.925 m., About 16 metres., It is 0.0159 km., 'It is $1.59 \times 10^{1}$ m.']
  clean: [Is it nearer 10 or 20?, Use 3 significant figures.]
- item: {kind: numeric, prompt: "Find the ratio.", answer: "3.1416", tolerance: 0.01}
  leak: [It is 3.14., It is three point one four., It is about 22/7., It is $\pi$.]
  clean: [It is more than 3., 14 is too much.]
- item: {kind: numeric, prompt: "A tank drains from 40 litres to 10 litres in five hours. What is the slope?", answer: "-6", unit: litres per hour}
  leak: [The slope is -6., It is minus six., It is −6 litres per hour., It is negative 6., The volume falls by 6 litres per hour.]
  clean: [Is the slope positive or negative?, What is 10 - 40?, Try a tank with 6 litres.]
- item: {kind: numeric, prompt: "A line passes through $(1, 2)$ and $(7, -3)$. What is its slope?", answer: "-5/6"}
  leak: ['It is $-\frac{5}{6}$.', 'It is $\frac{-5}{6}$.', It is minus five sixths., Roughly -0.83., It is minus 5 over 6.]
  clean: [The rise is -5. What is the run?, How far does it run from 1 to 7?]
- item: {kind: numeric, prompt: "How many pixels are there?", answer: "2520000"}
  leak: ["It is 2,520,000.", It is 2 520 000., About 2.52 million., Two million five hundred and twenty thousand.]
  clean: ["You wrote 25,200."]
- item: {kind: numeric, prompt: "What percentage test negative?", answer: "90%"}
  leak: [It is 90., It is 0.9., Nine in ten do., Ninety per cent.]
  clean: [Is 9 too few?]
- item: {kind: numeric, prompt: "A line passes through $(0, 0)$ and $(3, 6)$. What is its slope?", answer: "2"}
  leak: [The slope is two., So 6/3 = 2., It is 2.]
  clean: [Take the two points in order., There are two ways to see it., Look at step 2., Is $x^2$ a line?, "1. Find the rise.\n2. Find the run.", 'Call it $y_2$.', Is 2x + 7 a line?]
- item: {kind: numeric, prompt: "Sam has 10 sweets and eats 5 of them after lunch. How many are left in the bag?", answer: "5"}
  leak: [The answer is 5., So 10 - 5 = 5., He has 5 left in the bag.]
  clean: [Sam eats 5 of them., What is 10 - 5?, He eats five after lunch. How many are left?]
- item: {kind: numeric, prompt: "Wie viel?", answer: "324", language: de}
  leak: [Es sind dreihundertvierundzwanzig., "Das Ergebnis ist 324,0."]
  clean: [Es sind nicht dreihundertzweiundvierzig.]
- item: {kind: numeric, prompt: "¿Cuánto?", answer: "1532", language: es}
  leak: [Son mil quinientos treinta y dos., Son 1.532 en total.]
  clean: [Son más de mil quinientos.]
- item: {kind: numeric, prompt: "Combien ?", answer: "97", language: fr}
  leak: [Cela fait quatre-vingt-dix-sept.]
  clean: [Plus que soixante-dix-sept.]
- item: {kind: numeric, prompt: "Quanto?", answer: "2.5", language: pt}
  leak: [São dois vírgula cinco., "Dá 2,5.", São dois e meio.]
  clean: [Entre dois e cinco.]
- item: {kind: numeric, prompt: "Сколько?", answer: "245", language: ru}
  leak: [Будет двести сорок пять.]
  clean: [Больше, чем двести сорок.]
- item: {kind: numeric, prompt: "一共有多少？", answer: "12305", language: zh}
  leak: [答案是一万二千三百零五。, 一共有12305个。]
  clean: [再想一想。]
- item: {kind: algebra, prompt: "Differentiate $x^2$.", answer: 2x}
  leak: [It is 2x., You get x + x., It is two times x., It is twice x., 'So $\frac{4x}{2}$ it is.', 'We have \(2 \cdot x\).', "So f'(x) = 2*x here.", It is **2x**!, It is a 2x slope., The slope (2x) grows., It is two x.]
  clean: [What does the power rule do to $x^2$?, The derivative of x^3 is 3x^2., Bring the 2 down in front of x., Try 2x^2 first.]
- item: {kind: algebra, prompt: "Expand $(x + 1)^2$.", answer: "x^2 + 2x + 1", given: "(x+1)^2", form: expanded}
  leak: [It is 1 + 2x + x²., x squared plus two x plus one, "$$x^2\n\n+ 2x + 1$$", So (x+1)^2 = x^2 + x + x + 1.]
  clean: [What does $(x+1)^2$ mean?, It is not x^2 + 1., Look at (1 + x)^2 again.]
- item: {kind: algebra, prompt: "Integrate $x$.", answer: "0.5x^2 + C"}
  leak: [It is x^2/2., It is 0.5x^2 + C., It is half x squared.]
  clean: [What has the derivative x?, Remember the + C.]
- item: {kind: algebra, prompt: "Solve $x^2 - 7x + 12 = 0$.", answer: "x = 3 or x = 4"}
  leak: [One root is x = 3., The roots are three and four.]
  clean: [Which two numbers multiply to 12 and add to 7?]
- item: {kind: algebra, prompt: "Which line has slope 2 and intercept 1?", answer: "y = 2x + 1"}
  leak: [It is y - 2x = 1., y equals two x plus one.]
  clean: [Start from y = mx + b.]
- item: {kind: cloze, prompt: "The _____ makes most of a cell's ATP.", answer: mitochondrion, accept: [powerhouse]}
  leak: [Think of the mitochondria., It is the cell's powerhouse., The mitochondrion's job is this., It is M-I-T-O-C-H-O-N-D-R-I-O-N., The power house does it.]
  clean: [Which organelle makes ATP?, It is not the nucleus., It starts with m.]
- item: {kind: cloze, prompt: "A(n) _____ is the chance of a result with a disease divided by its chance without it.", answer: likelihood ratio}
  leak: [Recall likelihood ratios., It is a ratio of the likelihoods.]
  clean: [It is a kind of ratio., What do you get by dividing one chance by another?]
- item: {kind: cloze, prompt: "High _____ means few false positives.", answer: specificity}
  known: specificity or sensitivity
  leak: [The word is specificity.]
  clean: [Be more specific., "Why did you think of specificity?"]
- item: {kind: cloze, prompt: "A function gives back a value with _____.", answer: "`return`"}
  leak: ["Use `return`."]
  clean: ["It is not `print`."]
- item: {kind: cloze, prompt: "植物通过_____制造养分。", answer: 光合作用, language: zh}
  leak: [想想光合作用吧。]
  clean: [植物需要光。]
- item: {kind: choice, prompt: "Which was one of the two chief magistrates?", options: [plebeian, "*consul", dictator, tribune]}
  leak:
    - It is the consul.
    - Rome had two consuls.
    - The answer is B.
    - Pick (b).
    - Go with option 2.
    - Look at the second one.
    - I would choose the second.
    - It is not plebeian, dictator or tribune.
    - A is wrong. C is wrong too. And you can rule out D.
    - It isn't a plebeian. A dictator was not elected. Nor is it a tribune.
    - Of plebeian, consul, dictator and tribune, the answer is consul.
  clean:
    - Is it a plebeian, a consul, a dictator or a tribune?
    - "The options are A, B, C and D."
    - It is not a plebeian. Who was elected for a year?
    - A magistrate held office. Which two led the state?
    - Take a second look at the question.
- item: {kind: choice, prompt: "A test is moved to healthy adults. What happens to the share of its positive results that are true?", options: ["It rises, as more people are tested.", "*It falls, as the disease is rarer in the new group.", "It stays the same, as the test has not changed."]}
  leak: [The share drops because the disease is rare among them., The middle option is right., The share goes down.]
  clean: [How many of the healthy adults are ill?, What makes a positive result true?]
- item: {kind: choice, prompt: "A line of slope $-3$ passes through $(2, 10)$. What is its intercept?", options: ["$-24$", "$4$", "*$16$", "$10$"]}
  leak: [It is sixteen., C is correct., "It is not -24, 4 or 10."]
  clean: ["Is it -24, 4, 16 or 10?", "The line passes through (2, 10)."]
- item: {kind: choice, prompt: "Which is an antiderivative of $6x^2$?", options: ["*$2 {x}^{3}$", "$12 x$", "$3 {x}^{3}$"]}
  leak: [Try two x cubed., It is 6x^3/3., The first option fits.]
  clean: [Differentiate each option. Which gives 6x^2?]
- item: {kind: choice, prompt: "Which sequence is the more likely, HHHH or HTTH?", options: ["HHHH, as it is simpler.", "HTTH, as it is more mixed.", "*Neither, as each is a single microstate."]}
  leak: [Each of them is a single microstate.]
  clean: ["Is it HHHH, as it is simpler, or HTTH, as it is more mixed, or neither, as each is a single microstate?"]
- item: {kind: numeric, prompt: "Jo naps for 6 hours a week. How many hours is that in 10 weeks?", answer: "60"}
  known: "60 hours, and 6 more make 66"
  leak: [That makes 60 hours in all., It is 60 in all.]
  clean: [Where do the 6 more come from?]
- item: {kind: numeric, prompt: "Write 250 cm in metres.", answer: "2.5", unit: m}
  leak: [That is 2.5 m.]
  clean: [Start from 250 cm. How many make a metre?]
- item: {kind: numeric, prompt: "Bo buys two and a half dozen pens. How many is that?", answer: "30"}
  leak: [He has 30 pens.]
  clean: [He buys two and a half dozen. What is a dozen?]
- item: {kind: numeric, prompt: "The odds are 1 to 99, and the ratio is 4.5. What is the probability?", answer: "1/23"}
  leak: [One twenty-third., About 4.3%., It is one in twenty-three.]
  clean: [Multiply 1 to 99 by 4.5.]
- item: {kind: explain, prompt: "A horizontal line has slope zero. Why?", answer: Because the rise between any two of its points is zero.}
  leak: [Its rise is always 0., Between any two points there is no rise.]
  clean: [Look again at the rise and the run.]
- item: {kind: explain, prompt: "How do you take the last three scores?", answer: "`scores[-3:]`."}
  leak: ["Write scores[ -3: ]."]
  clean: ["What does `scores[-1]` give?"]
- item: {kind: choice, prompt: "Is zero even?", options: ["*True", "False"]}
  leak: [That statement is true., It is not false.]
  clean: [Is it true or false?, Can you halve zero?]
- item: {kind: order, prompt: "Put these events in order.", answer: "B, A, D, C", steps: [Sulla marched his army on Rome., Rome's laws were written down as the Twelve Tables., Tiberius succeeded to the powers of Augustus., A group of senators assassinated Caesar.]}
  leak:
    - The order is B, A, D, C.
    - B → A → D → C
    - It is BADC.
    - Try 2, 1, 4, 3.
    - First comes B. Then A. Then D. Last is C.
    - The Twelve Tables came first. Later Sulla marched. Then Caesar was killed. Tiberius came last.
    - "1. The Twelve Tables\n2. Sulla\n3. Caesar\n4. Tiberius"
    - C comes after D. A comes after B. D comes after A.
  clean:
    - Which of A, B, C and D is the earliest?
    - The Twelve Tables are very old. What came next?
    - Did Sulla live before Caesar?
    - "You have A, B, C and D to place."
- item: {kind: explain, prompt: "Why is a podcast easier to follow while sketching than while reading?", answer: "Two verbal tasks usually clash more than a verbal and a visual one, because they compete for the same store."}
  leak:
    - Both tasks are verbal, so they are competing for the same store and clash.
    - Reading and listening are both verbal tasks. Sketching is visual. The first two compete for a store.
  clean: [What do reading and a podcast have in common?, Which store does reading use?]
- item: {kind: explain, prompt: "Soldiers often backed their general against the Senate. Why?", answer: Because they looked to him for plunder and land.}
  leak: [Their general gave them land and plunder.]
  clean: [What did a soldier hope to get from his general?]
- item: {kind: explain, prompt: "The slope through $(x_1, y_1)$ and $(x_2, y_2)$ is given by", answer: '$$m = \frac{y_2 - y_1}{x_2 - x_1}$$'}
  leak: [It is (y_2 - y_1)/(x_2 - x_1)., 'It is $\frac{y_1 - y_2}{x_1 - x_2}$.']
  clean: [How far is it from $x_1$ to $x_2$?]
- item: {kind: explain, prompt: "Water flows at $6t$ litres a minute. How much enters between $t = 1$ and $t = 3$?", answer: '24 litres, the change in $3t^2$ from $3$ to $27$.'}
  leak: [Twenty-four litres enter.]
  clean: [Which function has the derivative 6t?]
- item:
    kind: code
    prompt: Tell whether a year is a leap year.
    answer: "def leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n"
    program: {file: leap.py, starter: "def leap(year):\n    pass\n", tests: ""}
  leak:
    - Write `return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)`.
    - "Here:\n\n```python\ndef leap(year):\n    import calendar\n\n    return calendar.isleap(year)\n```\n"
    - First test `n % 4 == 0`. Then `n % 100 != 0`. Last, `n % 400 == 0`.
  clean:
    - The `%` operator gives a remainder. What is special about 1900?
    - "Start from:\n\n```python\ndef leap(year):\n    return ...\n```"
