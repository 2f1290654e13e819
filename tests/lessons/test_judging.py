from functools import partial

import pytest
from judged import NOTES, Reader, signed, taught

from coursemake.adapters.verdicts import RecordedJudge

FAST, SLOW = "Metals carry heat fast.", "Metals carry heat slowly."
METALS = "Metals conduct heat quickly."


@pytest.fixture
def weighed(tmp_path):
    return partial(taught, tmp_path, judge=Reader())


def citing(text, quote=None, source="notes.md"):
    return {"text": text, "cite": {"source": source} | ({"quote": quote} if quote else {})}


@pytest.mark.parametrize("claim", [FAST, citing(FAST), citing(FAST, "conduct heat quickly")])
def test_a_paraphrase_is_verified_by_its_passage(weighed, claim):
    topic = weighed({"claims": [claim]})
    [own] = topic.own
    assert (own.status, own.method) == ("verified", "entailment")
    evidence = own.evidence
    assert (evidence.quote, evidence.judge, evidence.score) == (METALS, "reader", 0.95)
    assert evidence.excerpt.where == "notes.md:5"
    assert topic.lesson.by_id()[own.id].support == "notes.md"


@pytest.mark.parametrize(
    ("claim", "status", "disagrees"),
    [
        (citing(SLOW, METALS), "unverified", True),
        ("Metals conduct electricity quickly.", "unverified", False),
        ("Penguins swim.", "unverified", False),
        (citing(FAST, "Warm air rises above cold air."), "unverified", False),
        (citing(FAST, "Metals conduct heat well."), "refuted", False),
        ("Blankets produce warmth.", "unverified", False),
        (
            citing("Blankets produce warmth.", "Blankets produce their own warmth."),
            "unverified",
            False,
        ),
    ],
)
def test_what_no_meant_passage_supports_is_withheld(weighed, claim, status, disagrees):
    topic = weighed({"claims": [claim]})
    assert [(one.status, one.evidence.disagrees) for one in topic.own] == [(status, disagrees)]
    assert topic.own[0].id not in topic.lesson.by_id()


@pytest.mark.parametrize("claim", ["Feathers weigh nothing at all.", "Feathers weigh nothing."])
def test_what_a_sentence_calls_a_myth_is_not_supported_by_it(weighed, claim):
    notes = f"{NOTES}\n## Weight\n\nIt is a myth that feathers weigh nothing at all.\n"
    assert [one.status for one in weighed({"claims": [claim]}, notes=notes).own] == ["unverified"]


def test_every_kind_of_sentence_is_weighed(weighed):
    events = [
        {"date": date, "text": "Fahrenheit made the thermometer"} for date in ("1714", "1741")
    ]
    overlay = {
        "terms": [{"term": "convection", "definition": "heat transfer by fluid movement"}],
        "relations": [{"from": "metals", "label": "carry", "to": "heat"}],
        "misconceptions": [
            {"belief": "Steel keeps its size.", "correction": "Heated steel grows."}
        ],
        "scene": {"timeline": {"events": events}},
    }
    verdicts = [(one.kind, one.status) for one in weighed(overlay).own]
    kinds = ("definition", "relation", "statement", "event")
    assert verdicts == [*((kind, "verified") for kind in kinds), ("event", "unverified")]


def test_a_cited_source_is_the_only_one_searched_and_references_come_after_notes(weighed):
    book = "# Book\n\nCopper expands in the sun.\n"
    claims = ["Copper grows in the sun.", citing(FAST, source="book.md")]
    claims.append(citing("In the sun copper grows.", source="book.md"))
    for refer, first in ((False, "unverified"), (True, "verified")):
        own = weighed({"claims": claims}, book=book, refer=refer).own
        assert [one.status for one in own] == [first, "unverified", "verified"]
    assert own[0].evidence.source == "book.md"


def test_a_paraphrase_that_the_notes_contradict_does_not_pass_silently(weighed):
    book, claim = "# Book\n\nHeated steel shrinks a little.\n", "Steel shrinks when heated."
    [own] = weighed({"claims": [citing(claim, source="book.md")]}, book=book).own
    assert (own.status, own.evidence.disagrees, own.evidence.source) == (
        "unverified",
        True,
        "notes.md",
    )
    both = weighed(
        {"claims": [claim]}, notes=f"{NOTES}\n## More\n\nHeated steel shrinks a little.\n"
    )
    assert any("Steel expands" in warning for warning in both.checklist.warnings)
    fix = {"claim": "the mercury thermometer"} | citing(claim, source="book.md")
    assert [one.status for one in weighed({"correct": [fix]}, book=book).own] == ["verified"]


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ({"prompt": "___ carry heat fast.", "answer": "Metals", "wrong": ["Plastics"]}, "verified"),
        ({"prompt": "___ carry heat fast.", "answer": "Plastics"}, "unverified"),
        ({"prompt": "___ carries heat.", "answer": "Metal", "wrong": ["Wood"]}, "unverified"),
        ({"prompt": "Metals carry heat how?", "answer": "Metals carry heat fast."}, "unverified"),
        ({"prompt": "Metals carry heat? ___", "answer": "fast"}, "unverified"),
    ],
)
def test_only_a_cloze_is_weighed_and_no_wrong_answer_may_fit(weighed, question, status):
    assert [one.status for one in weighed({"questions": [question]}).own] == [status]


def test_without_a_judge_the_checklist_says_how_to_get_one(weighed):
    [own] = weighed({"claims": [FAST]}, judge=None).own
    assert own.status == "unverified" and "models: {judge: nli}" in own.found


def test_the_judge_is_not_asked_what_a_quote_or_a_person_settles(weighed):
    overlay = {"claims": [METALS, SLOW]}
    open_ = weighed(overlay).own[1]
    for verdict, status in (("confirmed", "verified"), ("rejected", "unverified")):
        judge = Reader()
        own = weighed(overlay, judge=judge, signoffs=signed(open_, verdict)).own
        assert ([one.status for one in own], judge.asked) == (["verified", status], [])


def test_recorded_verdicts_outlast_a_judge_that_fails(weighed, tmp_path):
    weighed({"claims": [FAST]}, judge=RecordedJudge(Reader(), tmp_path))
    claims = ["Heated steel grows.", FAST, "Warm air climbs."]
    topic = weighed({"claims": claims}, judge=RecordedJudge(Reader(broken=True), tmp_path))
    assert [one.status for one in topic.own] == ["unverified", "verified", "unverified"]
    assert "verify extra" in topic.own[2].found
    assert topic.checklist.unfinished.count("verify extra") == 1
    assert topic.lesson.status == "ready"


def test_a_reference_that_disagrees_gets_one_warning(weighed):
    book = "# Book\n\nMetals conduct heat slowly.\n\nSteel shrinks when it is heated.\n"
    checklist = weighed(book=book, refer=True).checklist
    assert [one.verdict for one in checklist.compared].count("disagrees") == 2
    [warning] = [one for one in checklist.warnings if "disagree" in one]
    assert warning.startswith("notes.md:5:") and "2 sentences" in warning
    broken = weighed(book=book, refer=True, judge=Reader(broken=True)).checklist
    assert broken.unfinished and not broken.compared and not broken.failures()
