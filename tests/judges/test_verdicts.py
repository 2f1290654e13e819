"""Recorded verdicts."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Barrier

import pytest
from courses import Folder, tree

from coursemake.adapters.verdicts import RecordedJudge
from coursemake.core.errors import InputError
from coursemake.core.judge import Pair, Score
from coursemake.core.model import ProviderError
from coursemake.workflow.judges import choose_judge

PAIRS = [Pair("cats never bark", "cats purr"), Pair("cats purr", "cats purr")]


def judging(score):
    def judge(pairs):
        return [Score(supports=score(pair), contradicts=0) for pair in pairs]

    judge.name = "stand-in"
    return judge


def test_a_replay_needs_no_extra_whatever_the_threshold(tmp_path, classifier, no_extra):
    course = Folder(tmp_path)
    first = choose_judge(course.root)(PAIRS * 2)
    assert [score.supports for score in first] == [0.01, 0.96] * 2
    assert sum(map(len, classifier.batches)) == 2
    no_extra()
    course.write("course.yaml", "models: {judge: {threshold: 0.99}}")
    judge, before = choose_judge(course.root), tree(course.root)
    assert (judge(PAIRS * 2), judge.threshold, tree(course.root)) == (first, 0.99, before)
    for other, pair in (
        (judge, Pair("cats", "purr")),
        (choose_judge(course.root, "nli/b"), PAIRS[0]),
    ):
        with pytest.raises(ProviderError, match=r"no recorded verdict.*pip install '\.\[verify\]'"):
            other([pair])


def test_an_interruption_loses_one_batch_at_most(tmp_path):
    pairs, asked = [Pair("a" * n, "b") for n in range(1, 8)], []

    def score(pair):
        asked.append(len(pair.evidence))
        if len(asked) == 6:
            raise KeyboardInterrupt
        return len(pair.evidence) / 10

    judge = RecordedJudge(judging(score), tmp_path, batch=2)
    with pytest.raises(KeyboardInterrupt):
        judge(pairs)
    assert [one.supports for one in judge(pairs[::-1])] == [n / 10 for n in range(7, 0, -1)]
    assert asked == [1, 2, 3, 4, 5, 6, 5, 6, 7]


def test_threads_that_ask_at_once_get_the_verdict_that_is_kept(tmp_path):
    together, numbers = Barrier(4), count()
    varying = judging(lambda _: together.wait(10) * 0 + next(numbers) / 10)
    judge = RecordedJudge(varying, tmp_path)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judge, [PAIRS[:1]] * 4)) == [judge(PAIRS[:1])] * 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{", "<<<<<<< HEAD\n{", "is damaged.*delete it"),
        ("0.5", "5", "damaged .score: supports"),
        ('"address": "', '"address": "0', "another request"),
        ('"format": 1', '"format": 2', "newer Coursemake"),
    ],
)
def test_a_damaged_verdict_is_named(tmp_path, old, new, words):
    judge = RecordedJudge(judging(lambda _: 0.5), tmp_path / "replies")
    first = judge(PAIRS[:1])
    [path] = tmp_path.rglob("*.json")
    path.write_text("\ufeff" + path.read_text(), newline="\r\n")
    assert judge(PAIRS[:1]) == first
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=f"^replies/verdicts/../{path.name}: .*{words}"):
        judge(PAIRS[:1])
