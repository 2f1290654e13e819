from functools import partial

import pytest
from judged import NOTES, Reader, signed, taught
from reading import documents

from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.trial import checks_for, trial
from coursemake.lessons.language import language
from coursemake.lessons.overlay import Overlay

STEEL = "Steel expands when it is heated."
BUILT = "In 1714 Fahrenheit built the mercury thermometer."
CONVECTION = "Convection is the transfer of heat by the movement of a fluid."
DOMAIN = ("lab", {"material": {"debate": {"label": "Debate", "wanted": "One", "checked": False}}})


def cited(quote=STEEL, source="notes.md"):
    return {"cite": {"source": source, "quote": quote}, "drafted": "scribe"}


def mistake(belief="Heated steel shrinks.", text="Heated steel grows.", **more):
    return {"misconceptions": [{"belief": belief, "correction": {"text": text} | cited(**more)}]}


def case(**changes):
    entry = {"situation": "A steel rail is heated.", "answer": "The rail grows."}
    entry |= {"wrong": ["The rail shrinks."], "hints": ["Think of a bridge."]}
    return {"situations": [entry | cited() | changes]}


def suggestion(use, text):
    return {"suggestions": [{"use": use, "text": text} | cited()]}


def timeline(date):
    event = {"date": date, "text": "Fahrenheit made the thermometer"} | cited(BUILT)
    return {"scene": {"timeline": {"events": [event]}}}


@pytest.fixture
def built(tmp_path):
    return partial(taught, tmp_path, judge=Reader(), domain=DOMAIN)


@pytest.fixture(params=["drafted", "adopted"])
def given(request, built):
    """Builds with entries that are in a draft, or that she has adopted."""

    def given(entries, hers=None, **more):
        if request.param == "adopted":
            return built(entries | (hers or {}), **more)
        return built(hers, draft={"overlay": entries}, **more)

    return given


def test_a_misconception_gives_one_question_and_one_card_and_changes_no_other(built, given):
    before, after = built(), given(mistake(text=STEEL) | case())
    assert [one.status for one in after.own] == ["verified"] * 2
    assert (after.own[0].wrong, after.own[0].drafted) == (("Heated steel shrinks.",), "scribe")
    for old, new, more in ((before.items, after.items, 2), (before.cards, after.cards, 1)):
        assert old and new[: len(old)] == old
        assert [one.drafted for one in new] == [""] * len(old) + ["scribe"] * more
    assert after.lesson.claims[:-2] == before.lesson.claims


def test_a_situation_is_asked_in_the_programs_words_and_answered_in_the_sources(given):
    item = given(case()).items[-1]
    assert item.prompt == "A steel rail is heated.\n\nWhich statement is true here?"
    assert (item.kind, item.key, item.feedback) == ("choice", "The rail grows.", STEEL)
    assert item.hints == ("Think of a bridge.",)


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        (mistake(belief="Heated steel glows."), "“Heated steel glows.” is not ruled out"),
        (mistake(belief="Steel grows."), "“Steel grows.” seems to be true"),
        (mistake(text="Heated steel shrinks a lot."), "the correction is not supported"),
        (
            mistake(
                "Wood carries heat slowly.",
                "Metals carry heat fast.",
                quote="Metals conduct heat quickly.",
            ),
            "Wood",
        ),
        (
            case(answer="The rail shrinks.", wrong=["The rail grows."]),
            "“The rail shrinks.” is not supported",
        ),
        (
            case(wrong=["The rail shrinks.", "The rail glows."]),
            "“The rail glows.” is not ruled out",
        ),
        (case(situation="A heated steel rail grows."), "from the situation alone"),
        (case(situation="Heated steel shrinks.", answer="Steel grows."), "with the situation"),
        (
            mistake(text="Blankets produce warmth.", quote="Blankets produce their own warmth."),
            "may not mean",
        ),
        (
            {"claims": [{"text": "Twice.", "equal": ["2 + 2", "5"], "drafted": "scribe"}]},
            "not confirmed",
        ),
    ],
)
def test_what_the_source_does_not_bear_out_is_withheld_and_fails_nothing(given, entries, reason):
    topic = given(entries)
    [own] = topic.own
    assert own.status == "unverified" and reason in own.found
    assert topic.lesson.status == "ready" and not any(one.drafted for one in topic.items)


def test_an_option_that_a_reference_supports_is_not_ruled_out(given):
    book = "# Book\n\nOne heated steel shrinks.\n"
    [own] = given(mistake(), book=book, refer=True).own
    assert own.status == "unverified" and "One heated steel shrinks." in own.found


@pytest.mark.parametrize("stale", [{"quote": "Hot steel gets longer."}, {"source": "gone.md"}])
def test_a_stale_citation_falls_back_on_retrieval(given, stale):
    [own] = given(mistake(**stale)).own
    assert (own.status, own.evidence.quote) == ("verified", STEEL)


@pytest.mark.parametrize("quote", [STEEL, "Hot steel gets longer."])
def test_a_drafts_claim_stands_at_its_passage(built, quote):
    claim = built(draft={"overlay": mistake(quote=quote)}).lesson.claims[-1]
    assert (claim.where, claim.section) == ("notes.md:9", "Expansion")


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        (case(wrong=["the rail grows"]), "the same"),
        (case(situation="![A rail](rail.png) is heated."), "image"),
        (mistake(belief=CONVECTION), "the lesson asserts"),
        (timeline("long ago"), "can't read the date"),
        ({"material": {"proofs": [{"text": STEEL} | cited()]}}, "does not ask"),
        (suggestion("joke", "Steel yourself."), "intuition, analogy, debate"),
        (
            {"scene": {"concept_card": {"term": "ether", "examples": [{"text": STEEL} | cited()]}}},
            "ether",
        ),
        ({"claims": [{"text": "Odd.", "equal": ["2 +* (", "5"], "drafted": "scribe"}]}, "can't"),
    ],
)
def test_what_would_break_the_topic_is_left_out_with_a_note(built, given, entries, reason):
    topic = given(entries)
    [note] = topic.checklist.dropped
    assert reason in note.reason and not topic.checklist.failures()
    assert (topic.lesson.claims, topic.items) == (built().lesson.claims, built().items)


def test_a_second_question_on_the_same_situation_is_dropped_with_a_note(built):
    twins = case()["situations"] + case(answer="Steel grows.")["situations"]
    topic = built(draft={"overlay": {"situations": twins}})
    assert [(one.kind, one.text) for one in topic.checklist.dropped] == [
        ("situation", "A steel rail is heated.")
    ]


def test_a_drafted_key_is_withheld_if_the_notes_also_deny_it(built):
    notes = f"{NOTES}\n## More\n\nThe rail shrinks at night.\n"
    key = case(answer="The rail expands.", wrong=["Heated steel shrinks."])
    assert [one.status for one in built(draft={"overlay": key}).own] == ["verified"]
    [own] = built(draft={"overlay": key}, notes=notes).own
    assert own.status == "unverified" and "the notes seem to disagree" in own.found


def test_a_draft_gives_way_to_her_misconceptions_and_questions(given):
    hers = {"misconceptions": [{"belief": "Heated steel grows.", "correction": STEEL}]}
    twice = case()["situations"] + case(situation="A steel rail was heated.")["situations"]
    topic = given(
        {"claims": [{"text": "Heated steel grows."} | cited()], "situations": twice}, hers
    )
    assert [one.kind for one in topic.checklist.dropped] == ["statement", "situation"]
    assert topic.lesson.status == "ready" and len(topic.lesson.misconceptions) == 1


def test_only_a_supported_intuition_needs_no_signoff(given):
    topic = given(suggestion("intuition", "Heated steel grows."))
    assert topic.lesson.prompts.intuition == ("Heated steel grows.",)
    assert topic.lesson.drafted == {"Heated steel grows.": "scribe"}
    assert not any(claim.drafted for claim in topic.lesson.claims)
    for entries in (suggestion("intuition", "Steel melts."), suggestion("analogy", STEEL)):
        topic = given(entries)
        assert [(one.kind, one.open) for one in topic.own] == [("prompt", True)]
        assert not topic.lesson.drafted


@pytest.mark.parametrize("use", ["analogy", "debate"])
def test_a_signoff_on_a_draft_holds_after_adoption(built, use):
    entries = suggestion(use, "It is like dough.")
    [own] = built(draft={"overlay": entries}).own
    for verdict, more, shown in (
        ("confirmed", {}, ["It is like dough."]),
        ("corrected", {"correction": "It is like bread."}, ["It is like bread."]),
        ("rejected", {}, []),
    ):
        signoffs = signed(own, verdict, **more)
        lesson = built(entries, draft={"overlay": entries}, signoffs=signoffs).lesson
        debates = [entry.text for kind in lesson.material for entry in kind.entries]
        assert {"analogy": list(lesson.prompts.analogies), "debate": debates}[use] == shown
        assert lesson.drafted == dict.fromkeys(shown, "scribe")


def test_a_corrected_situation_keeps_its_options_and_its_mark(given):
    [own] = given(case(), judge=None).own
    confirmed = given(case(), judge=None, signoffs=signed(own, "confirmed")).items[-1]
    assert (confirmed.feedback, confirmed.drafted) == (STEEL, "scribe")
    signoffs = signed(own, "corrected", correction="The rail gets longer.")
    item = given(case(), signoffs=signoffs).items[-1]
    options = {one.text: one.correct for one in item.options}
    assert options == {"The rail gets longer.": True, "The rail shrinks.": False}
    assert item.drafted == "scribe"


def test_a_signoff_is_bound_to_the_belief_and_confirms_no_failed_algebra(given):
    [own] = given(mistake(belief="Steel is blue.")).own
    [other] = given(mistake(belief="Steel is a metal."), signoffs=signed(own, "confirmed")).own
    assert other.open
    entries = {"claims": [{"text": "Twice.", "equal": ["2 + 2", "5"], "drafted": "scribe"}]}
    [own] = given(entries, signoffs=signed(given(entries).own[0], "confirmed")).own
    assert own.status == "unverified"


def test_her_drop_and_correct_reach_what_was_drafted(given):
    [own] = given(mistake()).own
    for wanted in (own.id, "heated steel shrinks", "heated steel grows"):
        assert not given(mistake(), {"drop": [wanted]}).lesson.misconceptions
    fixed = given(mistake(), {"correct": [{"claim": own.id, "text": "Steel grows when heated."}]})
    assert (fixed.cards[-1].back, fixed.cards[-1].drafted) == ("Steel grows when heated.", "scribe")
    gone = given(case(), {"correct": [{"claim": own.id, "text": "Steel grows."}]}).checklist
    assert not gone.failures() and any(own.id in warning for warning in gone.warnings)


def test_a_draft_can_not_rest_on_what_she_took_back(given):
    entries = {"claims": [{"text": "Convection is heat transfer."} | cited(CONVECTION)]}
    assert [one.status for one in given(entries).own] == ["verified"]
    [own] = given(entries, {"drop": ["convection"]}).own
    assert own.status == "unverified" and "dropped" in own.found


def test_what_she_adopted_and_edited_is_there_once_and_her_scene_wins(built):
    hers = mistake(belief="When heated, steel shrinks.") | {"analogies": ["It is like dough."]}
    hers["scene"] = {"concept_card": {"term": "convection"}}
    draft = mistake() | suggestion("analogy", "It is like dough.") | timeline("1714")
    topic = built(hers, draft={"overlay": draft})
    assert [one.wrong for one in topic.own] == [("When heated, steel shrinks.",)]
    assert built(draft={"overlay": timeline("1714")}).own[0].status == "verified"


def test_a_draft_can_set_nothing_unchecked_and_take_no_claims_place(built):
    note = {"kind": "transfer", "where": "notes.md:5", "reason": "it was stuck"}
    overlay = {"claims": [{"text": "Steel is blue.", "id": "term-convection"}]}
    overlay |= {"analogies": ["Buy steel."], "drop": ["convection"]}
    overlay["material"] = {"debate": ["Is steel good?"]}
    topic = built(draft={"overlay": overlay, "dropped": [note], "unfinished": "the cap"})
    assert topic.lesson == built().lesson
    assert [one.kind for one in topic.checklist.dropped] == ["transfer", "analogies", "drop"]
    assert [one.drafted for one in topic.own] == ["scribe"] * 2
    assert topic.checklist.unfinished == "the cap"


def test_a_trial_gives_reasons_without_places(tmp_path):
    [document] = documents(tmp_path, NOTES)
    checks = checks_for(document, language("en"), Reader())

    def reasons(entries):
        return trial(Overlay.model_validate(entries), checks, Domain())

    card = {"term": "convection", "examples": [{"text": STEEL} | cited()]}
    for fit in (
        mistake(),
        case(),
        suggestion("analogy", "Dough."),
        {"scene": {"concept_card": card}},
    ):
        assert reasons(fit) == []
    lost = {"claims": [{"text": "Penguins swim."} | cited("Birds swim.")]}
    for unfit in (
        lost,
        timeline("soon"),
        case(wrong=["The rail grows"]),
        suggestion("intuition", "No."),
    ):
        [reason] = reasons(unfit)
        assert "notes.md" not in reason and ":1" not in reason
