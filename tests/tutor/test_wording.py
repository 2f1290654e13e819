import re
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest
import yaml

from coursemake.core.files import resource
from coursemake.lessons.language import language
from coursemake.tutor import listening
from coursemake.tutor.posing import RATINGS, SELF_CHECK
from coursemake.tutor.wording import cue

WORDS = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(resource("tutor/words").glob("*.toml"))
}
MESSAGES = {
    code: {name: line.split(" | ") for name, line in table.items()}
    for code, table in yaml.safe_load(
        Path(__file__).with_name("messages.yaml").read_bytes()
    ).items()
}


def places(entry):
    """The sets of placeholders among an entry's forms."""
    forms = [entry] if isinstance(entry, str) else entry
    return {frozenset(part[1] for part in Formatter().parse(one) if part[1]) for one in forms}


def test_the_tutor_speaks_the_languages_of_the_site():
    site = {path.stem for path in resource("publish/templates/words").glob("*.toml")}
    assert set(WORDS) == {"en", *MESSAGES} == site


@pytest.mark.parametrize("code", MESSAGES)
def test_each_language_has_the_entries_and_placeholders_of_english(code):
    def shape(table):
        return {
            (group, name): group == "hear" or places(entry)
            for group, entries in table.items()
            for name, entry in entries.items()
        }

    assert shape(WORDS[code]) == shape(WORDS["en"])


@pytest.mark.parametrize("code", WORDS)
def test_each_button_and_each_reply_that_the_tutor_offers_is_understood(code):
    words = WORDS[code]
    reply = words["reply"]
    for name, intent in {"hint": "beg", "show": "beg", "skip": "skip", "unknown": "stuck"}.items():
        assert listening.intent(reply[name], code) == intent, name
    for names, how in ((SELF_CHECK, "self_check"), (RATINGS, "rating")):
        for name in names:
            assert listening.picked(reply[name], code, names) == name
            assert listening.picked(WORDS["en"]["reply"][name], code, names) == name
            assert reply[name] in words["instruction"][how]
    assert [listening.picked(digit, code, RATINGS) for digit in "1234"] == list(RATINGS)
    _, *offered = re.findall("[“„«](.+?)[”“»]", words["say"]["learn"])
    assert [listening.intent(one, code) for one in offered] == ["stuck", "beg", "skip", "stop"]


@pytest.mark.parametrize("code", MESSAGES)
def test_messages_get_their_intent(code):
    table = {k: v for k, v in MESSAGES[code].items() if k not in ("analogy", "subject")}
    wanted = {message: intent for intent, messages in table.items() for message in messages}
    assert {message: listening.intent(message, code) for message in wanted} == wanted


@pytest.mark.parametrize("code", MESSAGES)
def test_a_comparison_and_the_subject_of_a_question_are_found(code):
    table, compares = MESSAGES[code], cue(code, "analogy").search
    assert all(compares(listening.tidied(one)) for one in table["analogy"])
    assert not any(compares(listening.tidied(one)) for one in table["question"])
    question, subject = table["subject"]
    assert listening.subject(question, code).split() == subject.split()


@pytest.mark.parametrize(
    ("code", "sentence", "heap"),
    [
        ("ru", "Клетку распирает водой изнутри", "осмос, мембрана, тургор, клетка"),
        ("zh", "气球漏气以后瘪下去", "渗透，溶质，半透膜"),
    ],
)
def test_a_sentence_needs_no_small_words_in_a_language_without_articles(code, sentence, heap):
    material = SimpleNamespace(language=language(code), lesson=SimpleNamespace(language=code))
    assert listening.is_sentence(sentence, material) and not listening.is_sentence(heap, material)


SWEEP = """
import re, sys
from coursemake.tutor.wording import _table, cue
for code in sys.argv[1:]:
    for name, source in _table(code)["hear"].items():
        pattern = cue(code, name)
        find = pattern.search if name in ("beg", "analogy", "linking") else pattern.fullmatch
        for word in set(re.findall(r"(?<!\\\\)[^\\W\\d]+", source)):
            for run in (word * 40 + "#", f"{word} " * 40 + "#"):
                find(run)
    cue(code, "analogy").search("a 和 " * 5000)
"""


def test_no_pattern_hangs_on_its_own_words_repeated():
    """One that backtracks without bound would take years, and only a process can be stopped."""
    subprocess.run([sys.executable, "-c", SWEEP, *WORDS], check=True, timeout=120)
