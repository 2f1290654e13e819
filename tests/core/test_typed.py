"""A file as people type it gives the right value, or a message with its line and cause."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursemake.core.errors import InputError
from coursemake.core.files import decode
from coursemake.core.typed import load
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.signoffs import Signoffs
from coursemake.publish.policy import Policy
from coursemake.workflow.settings import Settings

SIGNED = "signoffs:\n- {claim: a, hash: b, text: c, by: d, verdict: rejected, date: %s}"
GRAPH = "scene:\n  function_graph:\n    curve: x\n    x_range: %s\n"
BARS = "scene:\n  distribution_bars: {bars: %s, states: [{name: a, amounts: %s}]}"
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(7))


@pytest.mark.parametrize(
    "typed",
    [
        "\ufefftitle: Été\r\nrun_code: true\r\nexclude:\r\n- old\r\nlanguage: fr\r\n",
        "---\nTitle: Été  \nRun code: Yes #for now\nexclude: old # soon gone\nlanguage: FR\nid:\n",
        '{"title": "Été", "run-code": true, "exclude": ["old"], "language": "fr", "id": null}',
    ],
)
def test_forms_of_the_same_settings(typed):
    expected = Settings(title="Été", run_code=True, exclude=("old",), language="fr")
    assert load(Settings, decode(typed.encode(), "f"), "f").value == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((same, same) for same in ("1.10", "no", "null", "007", "12:30", "C# is a language")),
        (r"'$\frac{1}{2}\nu$'", r"$\frac{1}{2}\nu$"),
        (r'"$\\frac{1}{2}\\nu$"', r"$\frac{1}{2}\nu$"),
        (r'"one\ntwo\tthree"', "one\ntwo\tthree"),
    ],
)
def test_text_is_read_as_typed(typed, meant):
    loaded = load(Overlay, f"title: 潮汐 🌊\nobjectives:\n-\n- {typed}\n", "f")
    assert loaded.value.objectives == (meant,) and loaded.where("objectives", 0) == "f:4"


@pytest.mark.parametrize("ends", [(0, 100), (10, 200), (55, 145), (-5, 500)])
def test_numbers_need_no_space_after_their_commas(ends):
    tight = "[{},{}]".format(*ends)
    assert load(Overlay, GRAPH % tight, "f").value.scene.function_graph.x_range == ends
    bars = load(Overlay, BARS % (tight, tight), "f").value.scene.distribution_bars
    assert (bars.bars, bars.states[0].amounts) == (tuple(map(str, ends)), ends)


def test_symbols_keep_their_case():
    typed = "claims:\n- text: a\n  equal: [v, V]\n  assume: {v: positive, V: negative}"
    assert load(Overlay, typed, "f").value.claims[0].assume == {"v": "positive", "V": "negative"}


@pytest.mark.parametrize(
    ("model", "typed", "message"),
    [
        (Settings, "Run code: true\nrun_code: false", "f:2: 'run_code' is given twice"),
        (Settings, "```yaml\ntitle: A\n```", "f:1: .*remove the ```"),
        (Settings, "exclude:\n\t- old", "f:2: .*not tabs"),
        (Settings, "id:\u00a0a\ntitle: A", "f:2: .*no-break space"),
        (Settings, "minutes:45", "f:1: .*space after the colon"),
        (Settings, "minutes = 45", "f:1: .*with a colon"),
        (Settings, "id: a\ntitle: Sea: a start", "f:2: .*holds a colon"),
        (Settings, "exclude: *.txt", r"f:1: .*starts with \*"),
        (Settings, "title: A\n---\n", "f:2: .*remove this line"),
        (Settings, "minutes: 45 min", "f:1: minutes should be a whole number.*'45 min'"),
        (Settings, "language: Spanish", "f:1: language: give a language code"),
        (Settings, "format: 2", "f:1: format 2 needs a newer"),
        (Policy, "formalism: 0,5", "f:1: formalism should be a number, such as 0.5"),
        (Overlay, "title: 潮汐 🌊\nclaims:\n- Use #include first", "f:3: .*holds a #"),
        (Overlay, "openers: [Iron feels cold, wood warm. Why?]", "f:1: .*holds a comma"),
        (Overlay, "questions:\n- wrong: [1,000, 2,000]", "f:2: .*holds a comma"),
        (Overlay, "questions:\n- wrong: [1,500]", "f:2: “1,500” may be one number or two"),
        (Overlay, GRAPH % "[0,1,000]", "f:4: “1,000” may be one number or two"),
        (Overlay, BARS % ("[a, b]", "[1,500, 2,500]"), "f:2: “1,500” may be one"),
        (Overlay, GRAPH % "[1]", "f:4: .*x_range needs another entry"),
        (Overlay, GRAPH % "[1, 2, 3]", "f:4: .*x_range takes at most 2 entries$"),
        (Overlay, GRAPH % "[[1], 2]", "f:4: .*x_range should be a number.*not a list"),
        (Overlay, GRAPH % "[0, 1]\n    predict: Why?", "f:5: .*belongs under scene, not under fun"),
        (Overlay, "scene:\n  drop: a", "f:2: .*belongs at the top level, not under scene"),
        (Overlay, "predict: Why?", "f:1: .*belongs under scene: move it there"),
        (Settings, "minutes: 9000", "f:1: minutes should be at most 600$"),
        (Overlay, "claims: [{text: a, assume: {x: postive}}]", "be real, pos.*mean 'positive'"),
        (Overlay, "claims: [{text: a, id: b c}]", "id should be letters"),
        (Overlay, "title: ' '", "f:1: title is empty"),
        (Overlay, "title: [a]", "f:1: title should be text, not a list"),
        (Overlay, "weight: nan", "f:1: weight should be a number"),
        (Settings, "run_code: maybe", "f:1: run_code should be true or false, not 'maybe'"),
        (Settings, "check_seconds: 0", "f:1: check_seconds should be more than 0$"),
        (Overlay, "language: Spanish", "f:1: language: give a language code"),
        (Overlay, "claims:\n- !x is true", "f:2: .*starts with !"),
        (Overlay, 'title: 潮汐 🌊\nclaims: ["\\frac{1}{2}"]', r"f:2: .*\\frac is an escape"),
        (Overlay, r'claims: ["$2\times 3$"]', r"f:1: .*\\times is an escape"),
        (Overlay, r'title: "$\sum x$"', "f:1: .*holds a backslash"),
        (Overlay, "claims:\n- text: a\n  equal: [diff(x, x), 1]", "f:3: .*holds a comma"),
        (Overlay, "claims: " + "[" * 50, "nested more than"),
        (Overlay, "claims: &a [*a]", "nested too deep"),
        (Overlay, BOMB, "its aliases repeat"),
        (Signoffs, SIGNED % "06/05/2024", "f:2: signoffs.date should be year-month-day"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_slip_is_named(model, typed, message):
    with pytest.raises(InputError, match=message):
        load(model, typed, "f")


PARTS = ["claims:", "text:", "equal:", "cite:", "- ", "\n", "  ", "a", *"[]{}&*!|>'\"#,?\t\0\\"]


@given(st.lists(st.sampled_from(PARTS), max_size=20).map("".join))
def test_any_text_gives_a_value_or_a_message_that_names_the_file(typed):
    try:
        load(Overlay, typed, "notes.yaml")
    except InputError as error:
        assert re.match(r"notes\.yaml(:\d+)?: \S", str(error))
