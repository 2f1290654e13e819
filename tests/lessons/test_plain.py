"""The plain check, on sentences that a model wrote and labelled."""

import time
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.language import language

VECTORS = yaml.load(Path(__file__).with_name("plain_vectors.yaml").read_bytes(), yaml.CBaseLoader)
WORDS = """0 1 12 1,5 1.000 1/0 10^999 0^0 ½ ² - – . , ( $ ` % ° km BCE 1930s May not one half
million third and Rome U.S. CO₂ It 万 一 前 百分之 ß İ ٣ 's"""
PIECES = [*WORDS.split(), " ", " ", "\n\n"]


@pytest.mark.parametrize("row", VECTORS["fair"], ids=lambda row: row[1])
def test_a_fair_paraphrase_passes(row):
    passage, claim, code = [*row, "en"][:3]
    assert mismatch(claim, passage, language(code)) == ""


@pytest.mark.parametrize("row", VECTORS["false_alarms"], ids=lambda row: row[1])
def test_the_documented_false_alarms_are_stopped(row):
    assert mismatch(row[1], row[0], language("en"))


@pytest.mark.parametrize("row", VECTORS["faulty"], ids=lambda row: row[1])
def test_a_fault_is_named(row):
    passage, claim, named, code = [*row, "en"][:4]
    assert named in mismatch(claim, passage, language(code))
    assert mismatch(passage, passage, language(code)) == ""


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from(["en", "de", "zh", "pl"]))
def test_any_text_agrees_with_itself(pieces, code):
    assert mismatch("".join(pieces), "".join(pieces), language(code)) == ""


@pytest.mark.parametrize("piece", ["Rome 12 not and ", "1", "one ", "A", "1,", "Ab "])
def test_time_is_linear(piece):
    def cost(size):
        start = time.process_time()
        mismatch(piece * 5, piece * (size // len(piece)), language("en"))
        return time.process_time() - start

    cost(100)
    assert cost(16_000) < 24 * cost(2000) + 0.1
