"""A checklist and a lesson that a model had a hand in, built from the contracts."""

from site_samples import HOSTILE, claim, item, lesson, para

from coursemake.lessons.checklist import Checked, Checklist, Comparison, Evidence
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.entailment.excerpts import Excerpt
from coursemake.lessons.items import Card, Option
from coursemake.lessons.lesson import Entry, Material, Misconception, Prompts
from coursemake.lessons.signoffs import Signoff

MODEL = "local/tiny"


def checked(id, text, status="verified", method="entailment", evidence=None, **fields):
    usual = {"kind": "statement", "origin": "overlay", "where": "tides.yaml:4", "hash": id}
    usual["found"] = "" if status == "verified" else "the judge is not sure"
    evidence = Evidence(**evidence or {})
    return Checked(
        id=id, text=text, status=status, method=method, evidence=evidence, **usual | fields
    )


def excerpt(quote):
    return Excerpt(
        source="book.md", where="book.md:12", quote=quote,
        before="People have long watched the sea.", after="Later work added the ocean's basins.",
    )  # fmt: skip


def read(quote, score, **more):
    return {"excerpt": excerpt(quote), "judge": "nli", "score": score, **more}


NEWTON = "Newton explained the tides in 1687."
SPRING = "Spring tides come twice a month, when Sun and Moon line up."
REJECTED = Signoff(
    claim="no", hash="no", text="Tides are wind.", verdict="rejected", by="Ada", date="2026-03-01"
)
CHECKLIST = Checklist(
    topic="tides",
    title="Tides",
    claims=[
        checked("quote", "A tide is a rise and fall of the sea.", method="quote", origin="notes",
                evidence={"source": "tides.md", "quote": "A tide is a rise and fall of the sea."}),
        checked("sure", "Spring tides come every two weeks.", evidence=read(SPRING, 0.996),
                drafted=MODEL, wrong=["Spring tides come in spring."]),
        checked("barely", "Sun and Moon are in line. What follows?", evidence=read(SPRING, 0.91),
                drafted=MODEL, kind="answer", key="A spring tide comes.",
                wrong=["A neap tide comes.", "No tide comes."]),
        checked("coat", "The ocean is a loose coat.", "unverified", "signoff", kind="prompt",
                drafted=MODEL, found="an analogy can't be checked"),
        checked("mine", "The period is $T = 12.42$ hours.", "unverified",
                evidence=read("High water returns after about half a day.", 0.2)),
        checked("swap", "Laplace explained the tides in 1678.", "unverified",
                evidence=read(NEWTON, 0.01, disagrees=True), found="the passage lacks 1678"),
        checked("square", "A square of a sum.", "refuted", "algebra", kind="formula",
                evidence={"equal": ["(a + b)^2", "a^2 + b^2"]}, found="they differ at a = b = 1"),
        checked("loop", "It counts.", method="run", kind="code",
                evidence={"code": "for n in (1, 2):\n    print(n)", "prints": "1\n2"}),
        checked("no", "Tides are wind.", "unverified", "signoff", evidence={"signoff": REJECTED}),
    ],
    errors=["tides.yaml:9: unknown key 'analogy'"],
    warnings=["tides.md:2: an image is missing"],
    compared=[
        Comparison(text="Fundy's range is 61 metres.", where="tides.md:7", verdict="disagrees",
                   excerpt=excerpt("Fundy's range is 16 metres."), reason="61 is not 16"),
        Comparison(text="Newton explained them.", where="tides.md:8", verdict="agrees",
                   excerpt=excerpt(NEWTON)),
    ],
    unmatched=7,
    dropped=[Dropped(kind="misconception", where="tides.md:3", text="The Moon is a magnet.",
                     reason="the passage does not rule the belief out")],
    unfinished="The spending cap was reached.",
)  # fmt: skip


def hostile_checklist():
    """Every string that a user or a model can set holds markup."""
    bad = Excerpt(
        source=HOSTILE, where=HOSTILE, quote=f"7 {HOSTILE}", before=HOSTILE, after=HOSTILE
    )
    evidence = {"excerpt": bad, "judge": HOSTILE, "code": HOSTILE, "prints": HOSTILE}
    evidence |= {"equal": [HOSTILE, HOSTILE], "proof": HOSTILE}
    named = dict.fromkeys(("drafted", "where", "found"), HOSTILE)
    one = checked(
        HOSTILE, f"8 {HOSTILE}", "unverified", evidence=evidence, wrong=[HOSTILE], **named
    )
    return Checklist(
        topic=HOSTILE, title=HOSTILE, errors=[HOSTILE], unfinished=HOSTILE,
        claims=[one, one.replace(kind="answer", key=HOSTILE)],
        compared=[Comparison(text=HOSTILE, where=HOSTILE, verdict="disagrees", excerpt=bad)],
        dropped=[Dropped(kind=HOSTILE, where=HOSTILE, text=HOSTILE, reason=HOSTILE)],
    )  # fmt: skip


def drafted(id, text, **fields):
    usual = {"method": "entailment", "support": "book.md", "drafted": MODEL, "central": True}
    return claim(id, text, **usual | fields)


def choice(id, prompt, rests_on, **fields):
    options = [Option(text=f"Yes {id}", correct=True), Option(text=f"No {id}", correct=False)]
    return item(id, "choice", prompt, options=options, **fields).replace(claims=(rests_on,))


LESSON = lesson(
    "tides",
    title="Tides",
    notes=[para("The sea rises twice a day.")],
    prompts=Prompts(intuition=["The Moon stretches the sea."], analogies=["A coat.", "Her bath."]),
    drafted=dict.fromkeys(["The Moon stretches the sea.", "A coat.", "Time a tide."], MODEL),
    claims=[
        claim("d", "Her point stands."),
        drafted("fix", "Spring tides come twice a month."),
        claim("her-fix", "Lakes have tiny tides."),
        drafted("arrow", "gravity raises bulge", kind="relation", term="gravity",
                meaning="raises", target="bulge"),
        claim("hers", "Her answer.", kind="answer", wrong=["No"]),
        *(drafted(f"case-{n}", "An answer.", kind="answer", wrong=["No"]) for n in range(2)),
    ],
    misconceptions=[
        Misconception(belief="They come in spring.", correction="fix"),
        Misconception(belief="Lakes have none.", correction="her-fix"),
    ],
    material=[Material(key="lab", label="In the lab", entries=[Entry(text="Time a tide.")])],
)  # fmt: skip
ITEMS = [
    choice("case-0", "A boat is aground. Will it float?", "case-0", drafted=MODEL),
    choice("case-1", "A moon circles Jupiter. Is it stretched?", "case-1", drafted=MODEL),
    choice("hers", "Did she ask this?", "hers"),
]
CARDS = [
    Card(id="theirs", front="When are spring tides?", back="Twice a month.", claims=["fix"],
         drafted=MODEL),
    Card(id="hers", front="What stands?", back="Her point.", claims=["d"]),
]  # fmt: skip
