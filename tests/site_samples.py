"""A small course, built from the contracts, that uses everything a page can show."""

from typing import get_args

from exercise_samples import LEAP, exercise

from coursemake.core import files
from coursemake.lessons.items import Card, Cards, Item, Option, Quiz
from coursemake.lessons.lesson import Claim, Example, Lesson, Link, Misconception, Prompts
from coursemake.publish import site
from coursemake.publish.credits import Credit, Credits, Notice
from coursemake.publish.drawing import svg
from coursemake.publish.graph import Edge, Graph, Node
from coursemake.publish.outline import Entry, Outline, navigation
from coursemake.publish.site import credits_page
from coursemake.sources.document import Block, Place, Role, Span

HOSTILE = "\"'></title></svg><script>window.ran=1</script><img src=x onerror=window.ran=1>"
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="200">'
    '<path d="M0 190Q600 190 900 10" fill="none" stroke="teal" stroke-width="4"/></svg>'
)


def block(kind, *content, **fields):
    spans = [Span(text=c) if isinstance(c, str) else c for c in content if not isinstance(c, Block)]
    children = [c for c in content if isinstance(c, Block)]
    return Block(kind=kind, place=Place(number=1), spans=spans, children=children, **fields)


def para(*content):
    return block("paragraph", *content)


def claim(id, text, **fields):
    usual = {"kind": "statement", "origin": "overlay", "where": "slope.md:3", "method": "quote"}
    return Claim(id=id, text=text, **usual | fields)


def item(id, kind, prompt, **fields):
    usual = {"feedback": "The derivative is the slope of the tangent.", "source": "slope.md:3"}
    return Item(id=id, kind=kind, prompt=prompt, claims=["d"], origin="author", **usual | fields)


def lesson(id="slope", **fields):
    return Lesson(
        id=id, **{"title": "The derivative", "status": "ready", "language": "en"} | fields
    )


def graph(nodes, edges=(), title="The derivative"):
    """A map from (kind, label[, topic]) and (source's index, label, target's index)."""
    return Graph(
        title=title,
        nodes=[
            Node(id=f"n{n}", kind=kind, label=label, topic="".join(topic))
            for n, (kind, label, *topic) in enumerate(nodes)
        ],
        edges=[Edge(source=f"n{a}", label=label, target=f"n{b}") for a, label, b in edges],
    )


NOTES = (
    block(
        "box", block("list", block("item", para("Read a slope off a graph."))), role="objectives"
    ),
    para(
        "The ",
        Span(text="derivative", style="term"),
        " of ",
        Span(kind="math", text="f"),
        " is the slope of the tangent. It builds on ",
        Span(text="limits", href="topic:limits"),
        ", and ",
        Span(text="Leibniz", href="https://example.org/" + "long" * 30),
        " wrote it as ",
        Span(kind="math", text=r"\frac{dy}{dx}"),
        ". Set $HOME first. Near a point, ",
        Span(
            kind="math",
            text=r"f(x+h) \approx f(x) + f’(x) h + a_2 h^2 + a_3 h^3 + a_4 h^4 + a_5 h^5",
        ),
        ".",
    ),
    block("heading", "From secant to tangent", level=3),
    block(
        "math",
        text=r"\begin{aligned} f'(x) &= \lim_{h \to 0} \frac{f(x+h)-f(x)}{h} \\ &= \sin x"
        r" + \sum_{i=1}^n \bold{w}_i^\top \left(\frac{\boldsymbol{\theta}}{2}\right) \end{aligned}",
    ),
    block(
        "figure",
        Span(kind="image", text="A rising curve", href="media:a curve.svg"),
        para("A curve."),
    ),
    block("figure", Span(kind="image", text="A far photograph", href="https://example.org/a.png")),
    block("heading", "In code", level=5),
    block(
        "code",
        text="def slope(f, x, h=1e-6):  # " + "a long comment " * 9 + "\n    return 'up'",
        language="python",
        output="6.0",
    ),
    block(
        "table",
        "Rules",
        *(
            block("row", *map(para, row))
            for row in (
                ("Function", "Derivative", "Antidisestablishmentarianism" * 2),
                ("x²", "2x", "power"),
            )
        ),
    ),
    block("list", block("item", para("First")), block("item", para("Second")), ordered="a"),
    block("definition", "Secant", para("A line through two points of a curve.")),
    block("heading", "Boxes", level=3),
    *(block("box", para(f"Inside the {role} box."), role=role) for role in get_args(Role)),
)
SLOPE = lesson(
    notes=NOTES,
    prompts=Prompts(
        objectives=["Read a slope off a graph", "Differentiate $x^n$."],
        intuition=["Zoom in on a smooth curve and it looks straight."],
        analogies=["A speedometer shows the derivative of distance."],
        reflections=["Where did you first think of slope?"],
        transfer=["What is the marginal cost of a good?"],
    ),
    claims=[
        claim(
            "d", "The derivative is a slope.", kind="definition", term="derivative", origin="notes"
        ),
        claim("p", "The product rule", method="algebra", formula="(fg)' = f'g + fg'"),
        claim("r", "A difference quotient", method="run", code="print(6)", output="6"),
        claim("s", "A constant has slope zero.", method="signoff", support="Spivak, Calculus"),
    ],
    misconceptions=[Misconception(belief="Derivatives multiply.", correction="p")],
    examples=[Example(problem="Estimate the slope of $x^2$ at 3.", steps=["r"])],
    exercises=[exercise()],
    prerequisites=[Link(id="limits", title="Limits")],
    related=[Link(id="导数", title="导数")],
)
ITEMS = (
    item(
        "a",
        "choice",
        "What is the derivative?",
        options=[
            Option(text="An area", correct=False),
            Option(text="A slope", correct=True),
        ],
    ),
    item(
        "b",
        "cloze",
        "The derivative is the slope of _____.",
        answer="the tangent line",
        accept=["tangent"],
    ),
    item("c", "cloze", "Complete the code.\n\n```python\nsmooth = _____\n```", answer="not False"),
    item("d", "explain", "Why does $h$ shrink?", answer="So that the secant nears the tangent."),
)
CARDS = tuple(
    Card(id=front, front=front, back=back, claims=["d"])
    for front, back in (("derivative", "The slope of the tangent"), ("secant", "A chord, extended"))
)
MAP = graph(
    [
        ("topic", "The derivative", "slope"),
        ("prerequisite", "Limits", "limits"),
        ("section", "From secant to tangent"),
        ("concept", r"slope $\frac{\Delta y}{\Delta x}$"),
        ("fact", "The derivative of a function at a point is the slope of its tangent line there"),
        ("misconception", "Derivatives multiply"),
        ("practice", "Differentiate $x^2 + 1$"),
        ("transfer", "导数是函数在某一点的瞬时变化率，也就是切线的斜率。"),
        ("unit", "Широкомасштабные ЖЖЖ WWW mmm"),
        ("concept", "W" * 40),
    ],
    [
        (1, "comes before", 0),
        (0, "covers", 2),
        (2, "introduces", 3),
        (2, "states", 4),
        (0, "is often mistaken as", 5),
        (0, "is practised by", 6),
        (0, "carries over to", 7),
        (8, "holds", 0),
        (2, "names", 9),
    ],
)


def hostile():
    """A lesson, its questions, cards and map, with markup in every string."""
    bad, tex = HOSTILE, rf"\text{{{HOSTILE}}} \href{{javascript:window.ran=1}}{{x}}"
    spans = [
        Span(kind=kind, text=bad, href=href)
        for kind in ("text", "code", "image")
        for href in (
            "javascript:window.ran=1",
            f"https://example.org/{bad}",
            f"topic:{bad}",
        )
    ]
    notes = [
        block("heading", bad, level=1),
        para(*spans),
        block("math", text=tex),
        block("code", text=bad, language="html", output=bad),
        block("code", text=bad, language=bad),
        block("box", bad, para(bad), role="solution"),
    ]
    claims = [claim("d", bad, kind="definition", term=bad, support=bad, formula=tex)]
    items = [item("a", "cloze", f"{bad} _____", answer=bad, feedback=f"${tex}$", source=bad)]
    program = LEAP.program.replace(file=bad, starter=bad, tests=bad)
    told = f"`{bad}` [a](javascript:window.ran=1) {bad}"
    coding = exercise(title=bad, statement=told, hints=[told], program=program, solution=bad)
    held = {"notes": notes, "claims": claims, "exercises": [coding]}
    return (
        lesson("hostile", title=bad, prompts=Prompts(intuition=[bad]), **held),
        items,
        [Card(id="a", front=bad, back=bad, claims=["d"])],
        graph([("topic", bad, bad), ("fact", bad)], [(0, bad, 1)], title=bad),
    )


def page(lesson, items=(), cards=(), drawn=None, around=None):
    drawn = drawn or graph([])
    alone = Outline(title="Calculus", language="en", topics=[Entry(id=lesson.id, title="")])
    quiz, deck = Quiz(topic=lesson.id, items=items), Cards(topic=lesson.id, cards=cards)
    around = around or navigation(alone, 0)
    return site.lesson_page(lesson, quiz, deck, drawn, svg(drawn), around, animated=False)


def write_site(folder):
    topics = [
        (lesson("limits", title="Limits", status="revising"),),
        (SLOPE, ITEMS, CARDS, MAP),
        (
            lesson(
                "导数",
                title="导数",
                language="zh-CN",
                notes=[para("导数是切线的斜率。Ёлка, función.")],
            ),
        ),
        (
            SLOPE.replace(
                id="arabic", title="المشتقة", language="ar", notes=(para("ميل المماس."),)
            ),
            ITEMS,
            CARDS,
            MAP,
        ),
        hostile(),
    ]
    lessons = [topic[0] for topic in topics]
    entries = [
        Entry(id=one.id, title=one.title, unit=f"Unit {n // 2}") for n, one in enumerate(lessons)
    ]
    outline = Outline(title="Calculus", language="en", topics=entries)
    credit = Credit(
        source=HOSTILE,
        attribution=[HOSTILE, "javascript:window.ran=1", "https://example.org/" + "long" * 30],
        licence=HOSTILE,
        notices=[Notice(name=HOSTILE, text=f"</pre>{HOSTILE}")],
        covers=[HOSTILE],
    )
    written = site.assets() | {
        "index.html": site.index_page(outline, MAP, svg(MAP)),
        "credits.html": credits_page(Credits(credits=[credit]), "Calculus", "en"),
        "search-index.js": site.search_script(map(site.search_entry, lessons)),
        "media/a curve.svg": PICTURE,
    }
    for n, topic in enumerate(topics):
        written[f"lessons/{topic[0].id}.html"] = page(*topic, around=navigation(outline, n))
    for name, content in written.items():
        files.write(folder / name, content)
    return folder
