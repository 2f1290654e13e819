import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from coursemake.adapters import nli, nli_model
from coursemake.adapters.nli import missing_extra
from coursemake.adapters.nli_inputs import Reader
from coursemake.adapters.providers import PROVIDERS

MARKS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
WORDS = "a cats dogs purr bark never hay the bridge was built of stone rope is made in 1820 1995"


@pytest.fixture(autouse=True)
def nothing_of_the_users(monkeypatch):
    for provider in PROVIDERS.values():
        for name in (*provider.keys, *provider.bases):
            monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(nli, "_loaded", {})


@pytest.fixture
def tokenizer():
    """A tokenizer of whole words, with BERT's marks."""
    words = [*MARKS, *WORDS.split(), *".[]SEPCLThe", "The"]
    vocabulary = {word: id for id, word in enumerate(dict.fromkeys(words))}
    made = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    made.pre_tokenizer = pre_tokenizers.Whitespace()
    made.add_special_tokens(MARKS)
    made.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    return made


class StandIn:
    """A classifier by which a row supports its claim if it holds each of the claim's words."""

    def __init__(self, tokenizer):
        self.labels = ["contradiction", "neutral", "entailment"]
        self.order = [0, 1, 2]
        self.loads, self.batches, self._tokenizer = [], [], tokenizer

    def load(self, source):
        self.loads.append(source)
        return nli_model.Classifier(Reader(self._tokenizer, 35, 3), self.labels, self._shares)

    def _shares(self, rows):
        self.batches.append(rows)
        return [[self._share(row)[at] for at in self.order] for row in rows]

    def _share(self, row):
        words = [self._tokenizer.id_to_token(id) for id in row.ids]
        split = row.types.index(1)
        evidence, claim = set(words[:split]), set(words[split:]) - {"is", "made"}
        if claim <= evidence:
            return 0.0101, 0.0299, 0.96
        return (0.95, 0.04, 0.01) if "never" in evidence else (0.1, 0.8, 0.1)


@pytest.fixture
def classifier(tokenizer, monkeypatch):
    """What any local judge's name loads."""
    stand_in = StandIn(tokenizer)
    monkeypatch.setattr(nli, "missing_extra", lambda: "")
    monkeypatch.setattr(nli, "THRESHOLD", 0.9)
    monkeypatch.setattr(nli_model, "load", stand_in.load)
    return stand_in


@pytest.fixture
def no_extra(monkeypatch):
    """Calling it takes the `verify` extra away."""

    def remove():
        monkeypatch.setattr(nli, "_loaded", {})
        monkeypatch.setattr(nli, "find_spec", lambda _: None)
        monkeypatch.setattr(nli, "missing_extra", missing_extra)

    return remove
