"""The local judge, around a stand-in for its weights."""

from concurrent.futures import ThreadPoolExecutor

import huggingface_hub
import pytest
from tokenizers import processors

from coursemake.adapters import nli_model
from coursemake.adapters.nli import Nli
from coursemake.adapters.nli_inputs import Reader
from coursemake.core.judge import Pair, Score
from coursemake.core.model import ProviderError

TRUE, FALSE = Pair("cats purr", "cats purr"), Pair("cats never bark", "cats purr")
DOUBT = Score(supports=0, contradicts=0)


@pytest.mark.parametrize("marks", [processors.BertProcessing, processors.RobertaProcessing])
def test_a_pair_is_laid_out_as_its_tokenizer_would(tokenizer, marks):
    tokenizer.post_processor = marks(("[SEP]", 2), ("[CLS]", 1))
    own = tokenizer.encode(*FALSE)
    tokenizer.enable_truncation(4)
    assert Reader(tokenizer, 35, 3).rows(FALSE) == [(own.ids, own.type_ids)]


def test_text_that_spells_a_mark_stays_text(tokenizer):
    [row] = Reader(tokenizer, 35, 3).rows(Pair("cats [SEP] dogs", "[CLS] bark"))
    words = " ".join(map(tokenizer.id_to_token, row.ids))
    assert words == "[CLS] cats [ S E P ] dogs [SEP] [ C L S ] bark [SEP]"


def test_support_is_found_wherever_it_lies_in_long_evidence(classifier):
    pairs = [Pair(f"{'hay ' * n}cats purr{' hay' * (99 - n)}", "cats purr") for n in range(100)]
    assert {score.supports for score in Nli()(pairs)} == {0.96}
    assert max(len(row.ids) for batch in classifier.batches for row in batch) == 35


def test_a_window_that_supports_outweighs_one_that_contradicts(classifier):
    [score] = Nli()([Pair(f"never {'hay ' * 80}cats purr", "cats purr")])
    assert score == Score(supports=0.96, contradicts=0.04)


@pytest.mark.parametrize(
    "pair",
    [Pair("cats purr", "cats purr " * 20 + "bark"), Pair("cats 光", "cats 暗"), Pair("", "a")],
)
def test_a_claim_that_cannot_be_read_whole_is_doubted(classifier, pair):
    assert Nli()([pair, TRUE]) == [DOUBT, Score(supports=0.96, contradicts=0.01)]


@pytest.mark.parametrize(
    ("labels", "order", "contradicts"),
    [
        (["ENTAILMENT", "NEUTRAL", "CONTRADICTION"], [2, 1, 0], 0.95),
        (["NOT ENOUGH INFO", "SUPPORTS", "REFUTES"], [1, 2, 0], 0.95),
        (["entailment", "not_entailment"], [2, 0], 0),
        (["unsupported", "supported"], [0, 2], 0),
        (["LABEL_0", "LABEL_1"], [0, 2], 0),
    ],
)
def test_labels_are_read_from_the_model(classifier, labels, order, contradicts):
    classifier.labels, classifier.order = labels, order
    false, true = Nli()([FALSE, TRUE])
    assert (true.supports, false.supports, false.contradicts) == (0.96, 0.01, contradicts)


@pytest.mark.parametrize(
    ("labels", "order"),
    [(["NEGATIVE", "POSITIVE"], [0, 2]), (["0", "1"], [2, 0]), (["0", "1", "2"], [0, 1, 2])],
)
def test_labels_that_cannot_be_told_are_refused(classifier, labels, order):
    classifier.labels, classifier.order = labels, order
    for _ in range(2):
        with pytest.raises(ProviderError, match=f"nli/a/b can't be the judge.*{labels[1]}"):
            Nli("a/b")([TRUE])
    assert classifier.loads == ["a/b"]


def test_it_is_loaded_once_and_only_when_asked(classifier, tmp_path):
    (tmp_path / "own/judge").mkdir(parents=True)
    assert Nli("own/judge", root=tmp_path)([]) == classifier.loads == []
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Nli("own/judge", root=tmp_path)([TRUE]), range(8)))
    assert classifier.loads == [tmp_path / "own/judge"]


def test_a_folder_must_hold_safetensors(tmp_path):
    with pytest.raises(ProviderError, match="no such folder"):
        nli_model.load(tmp_path / "lost")
    for name in ("config.json", "pytorch_model.bin"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(ProviderError, match="no weights in safetensors"):
        nli_model.load(tmp_path)


def test_only_a_first_use_asks_the_hub_and_says_so(tmp_path, monkeypatch, capsys):
    asked = []

    def download(name, **_):
        asked.append(capsys.readouterr())
        if len(asked) == 1:
            raise OSError("no route")
        for file in ("config.json", "model.safetensors", "tokenizer.json"):
            (tmp_path / file).touch()
        return str(tmp_path)

    def cached(_, file):
        return str(tmp_path / file) if (tmp_path / file).exists() else None

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
    monkeypatch.setattr(nli_model, "_read", lambda folder: folder)
    with pytest.raises(ProviderError, match=r"can't be fetched \(no route\)"):
        nli_model.load("a/b")
    assert nli_model.load("a/b") == nli_model.load("a/b") == tmp_path
    assert [(told.out, "Fetching the judge a/b" in told.err) for told in asked] == [("", True)] * 2
