"""A small package, built from the contracts, with every kind of question and card."""

from exercise_samples import exercise
from site_samples import HOSTILE, NOTES, PICTURE, claim, item, lesson

from coursemake.lessons.items import Card, Cards, Option, Picture, Quiz, Variant
from coursemake.lessons.questions.coding import coded
from coursemake.publish.credits import Credit, Credits, Notice
from coursemake.publish.exports.package import Package, Taught


def options(right, *wrong):
    return [Option(text=text, correct=text == right) for text in sorted((right, *wrong))]


FORGOT = {"misconception": "The speed is constant.", "feedback": "A falling ball speeds up."}
EXERCISE = exercise()
ITEMS = [
    item(
        "power", "choice", r"Differentiate $\frac{x^{2}}{2}$.",
        options=[
            Option(text="$2x$", correct=False, misconception="A constant factor vanishes."),
            Option(text="$x$", correct=True),
            Option(text=r"$\frac{x^{3}}{6}$", correct=False),
        ],
        hints=["What does the power rule do?", "Keep the factor of one half."],
        solution=["The power rule gives $2x$.", "Halve it.\n\n$$\\frac{2x}{2} = x$$"],
    ),
    item("ratio", "choice", "ratio 2:3 = ? [~ # { } \\n -> ] costs \\$5",
         options=options("4:6", "a = b", "%50% {c}", "x -> y", "// 5 < 6 & 7")),
    item("hostile", "choice", HOSTILE, options=options(HOSTILE, "`<b>`"), feedback=HOSTILE),
    item("term", "cloze", "A _____ touches the curve at one point.", answer="tangent",
         accept=["tangent line"]),
    item("fraction", "cloze", r"The slope is _____ when $y = \frac{a}{b^{2}} x$.",
         answer=r"$\frac{a}{b^{2}}$"),
    item("glob", "cloze", "In the shell, _____ matches any text.", answer="`*`"),
    item("prints", "cloze", "What prints?\n\n```python\nprint(True, {1: 2})\n```\n\n_____",
         answer="`True {1: 2}`"),
    item("lines", "cloze", "And?\n\n```python\nfor n in (1, 2):\n    print(n)\n```\n\n_____",
         answer="```\n1\n2\n```"),
    item("gravity", "numeric", "What is $g$? Give your answer in m/s².", answer="9.81",
         unit="m/s^2", tolerance=0.03),
    item("speed", "numeric", "How fast is sound? Give the unit.", answer="343 m/s", unit="m/s",
         relative=0.02),
    item("figures", "numeric", "Round 1.9996 to 3 significant figures.", answer="2.00", figures=3),
    item("third", "numeric", "What is the chance of a 1 or a 2 on a die?", answer="1/3"),
    item("tiny", "numeric", "What is the charge of a proton, in coulombs?", answer="1.6e-19",
         relative=0.01),
    item(
        "fall", "numeric", "A ball falls for 2 s. How far?", answer="19.62", unit="m",
        relative=0.01, traps=[Option(text="39.24", correct=False, **FORGOT)],
        feedback=r"$$\frac{9.81 \cdot 2^2}{2} = 19.62$$",
        variants=[
            Variant(prompt=f"A ball falls for {t} s. How far?", answer=far,
                    traps=[Option(text=twice, correct=False, **FORGOT)],
                    feedback=rf"$$\frac{{9.81 \cdot {t}^2}}{{2}} = {far}$$")
            for t, far, twice in ((3, "44.145", "88.29"), (4, "78.48", "156.96"))
        ],
    ),
    item("factor", "algebra", "Factor $x^2 - 1$.", answer="(x - 1)*(x + 1)", form="factored",
         given="x^2 - 1"),
    item("phases", "order", "Put the phases of mitosis in order.", answer="C, A, D, B",
         steps=["metaphase", "telophase", "prophase", "anaphase"]),
    item("why", "explain", "Why is a constant's derivative zero?", answer="Its graph is flat."),
    coded(EXERCISE),
]  # fmt: skip
CARDS = [
    Card(id="card-tangent", front="tangent", back="A line that touches a curve.", claims=["d"],
         pictures=[Picture(name="a curve.svg", description="A curve", caption="A curve.")]),
    Card(id="card-slope", front="The slope is _____ here.", back=r"$\frac{a}{b^{2}}$",
         claims=["d"]),
    Card(id="card-hostile", front=HOSTILE, back="```python\nif a < b:\n    {{c1::x}}\n```",
         claims=["d"]),
]  # fmt: skip
CREDITS = Credits(
    credits=[
        Credit(
            source="Open Calculus",
            attribution=["Copyright 2020 The Open Calculus project"],
            licence="CC BY 4.0",
            notices=[Notice(name="LICENSE.txt", text="Share & <credit>.\n\nNo warranty.")],
        )
    ]
)


def taught(topic="slope", unit="Calculus", items=ITEMS, cards=CARDS, **fields):
    usual = {"notes": NOTES, "claims": [claim("d", "The derivative is the slope of the tangent.")]}
    usual["exercises"] = [EXERCISE] * any(one.id == EXERCISE.id for one in items)
    quiz, deck = Quiz(topic=topic, items=items), Cards(topic=topic, cards=cards)
    return Taught(lesson(topic, **usual | fields), unit, quiz, deck)


def package(*topics, **fields):
    topics = topics or [taught(), taught("again", "", ITEMS[3:4], CARDS[:1], title="Once more")]
    usual = {"id": "calculus-1", "title": "Calculus", "language": "en", "credits": CREDITS}
    usual |= {"media": {"a curve.svg": PICTURE.encode()}, "site": {}}
    return Package(topics=topics, **usual | fields)
