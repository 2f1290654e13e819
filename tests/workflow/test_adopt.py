"""A draft as text: whatever a model wrote stays text, and whatever the teacher wrote stays."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursemake.core.errors import InputError
from coursemake.core.typed import load
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.overlay import Overlay
from coursemake.workflow.adopt import extended
from coursemake.workflow.draft_text import annotated, entries, written

CLAIM = {"text": "Ice floats, as $\\rho$ is #1: low.", "drafted": "m"}
DRAFT = Overlay.model_validate({"claims": [CLAIM], "material": {"uses": [CLAIM]}})
AWKWARD = st.lists(
    st.sampled_from(
        [*"\n\r\t\x85\u2028\x1b'\"#:-[]{}&*!|>%@` é😀", "\\theta", "null", "~", "no", "a"]
    ),
    min_size=1,
).map("".join)


@given(AWKWARD)
def test_no_words_break_out_of_a_scalar_or_a_comment(words):
    said = " ".join(words.replace("\x1b", "").split()) or "a"
    overlay = Overlay.model_validate({"claims": [{"text": said, "drafted": "m"}]})
    dropped = Dropped(kind="x", where=words, text=f"{words}\ntitle: x", reason=f"{words}\ndrop: x")
    assert load(Overlay, annotated(written(entries(overlay)), [], [dropped]), "").value == overlay


@pytest.mark.parametrize(
    "hers",
    [
        "",
        "# Only a comment",
        "---\n",
        "title: Ice\n...\n",
        "\ufeff# é😀\r\nClaims:\r\n- Ice is cold.  # sure\r\n\r\n# Last\r\ntitle:  Ice\r\n",
        "claims:\n    -   text: |\n            Ice is cold.\n        # id: cold\n\nweight: 2",
        "claims:  # later\nmaterial:\n  other: Skates\n",
        "claims: []\nmaterial: {}\n",
        "claims: [Cold,  # sure\n  Hard,]\nmaterial:\n  uses:\n    - Skates\n",
        '{"title": "Ice"}',
    ],
)
def test_entries_are_only_inserted(hers):
    text, count = extended(hers, "ice.yaml", DRAFT)
    rest = iter(text)
    assert count == 2 and all(letter in rest for letter in hers)
    assert ("\r" in hers) == (text.count("\n") == text.count("\r\n"))
    before, after = (load(Overlay, one.lstrip("\ufeff"), "").value for one in (hers, text))
    assert after.claims == before.claims + DRAFT.claims
    assert after.material["uses"] == before.material.get("uses", ()) + DRAFT.material["uses"]
    assert extended(text, "ice.yaml", DRAFT) == (text, 0)


@pytest.mark.parametrize(
    "hers", ["claims: &same\n  - Cold\nobjectives: *same\n", "material:\n  uses: Skates\n"]
)
def test_what_an_insertion_would_change_is_refused(hers):
    with pytest.raises(InputError, match="can't be added safely"):
        extended(hers, "ice.yaml", DRAFT)
