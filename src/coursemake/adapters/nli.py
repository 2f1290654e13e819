"""The local judge: a classifier that was trained for entailment or for checking facts."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from coursemake.adapters import nli_model
from coursemake.adapters.nli_model import Classifier
from coursemake.core.judge import Pair, Score
from coursemake.core.model import ProviderError

DEFAULT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
"""What `nli` means. On FEVER-symmetric's first half it took 60% of true claims with at most 2% of
false ones, which its large twin and `cross-encoder/nli-deberta-v3-base` did not."""
THRESHOLD = 0.8

_BATCH_TOKENS = 1024
_SUPPORTS = r"entail(s|ed|ment)?|support(s|ed)?|(factually )?consistent|grounded|attributable"
_CONTRADICTS = r"contradict(s|ed|ion|ory)?|refute[sd]?"
_SURE = Pair("The bridge was built of stone in 1820.", "The bridge is made of stone.")
_WRONG = Pair("The bridge was built of stone in 1820.", "The bridge was built of rope in 1995.")


class _Meaning(NamedTuple):
    supports: int
    contradicts: int | None


_working = threading.Lock()
"""One model at work uses every core."""
_loaded: dict[str, tuple[Classifier, _Meaning] | str] = {}
"""Each model, or why it can't be used."""


def missing_extra() -> str:
    """What to do, if the libraries that a local judge needs are not installed."""
    if all(map(find_spec, ("torch", "transformers"))):
        return ""
    return (
        "a local judge needs the `verify` extra: in the clone, run `pip install '.[verify]'`, "
        "or `scripts/run --extra verify coursemake doctor`"
    )


@dataclass(frozen=True)
class Nli:
    """The model of a hub name, or of a folder that is given from `root`."""

    source: str = DEFAULT
    threshold: float = THRESHOLD
    root: Path = Path()

    @property
    def name(self) -> str:
        """As `--judge` takes it."""
        return f"nli/{self.source}"

    @property
    def is_here(self) -> bool:
        """Whether it needs no download."""
        return bool(nli_model.at_hand(nli_model.place(self.source, self.root)))

    @property
    def lack(self) -> str:
        """Why it can't be called, as far as is known without loading it."""
        is_lost = isinstance(nli_model.place(self.source, self.root), Path) and not self.is_here
        return missing_extra() or (f"{self.source}: {nli_model.NO_FOLDER}" if is_lost else "")

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """A score for each pair."""
        if not pairs:
            return []
        with _working:
            return _scores(*self._ready(), pairs)

    def _ready(self) -> tuple[Classifier, _Meaning]:
        place = nli_model.place(self.source, self.root)
        if (key := str(place)) not in _loaded:
            if cure := missing_extra():
                raise ProviderError(cure)
            try:
                classifier = nli_model.load(place)
                _loaded[key] = classifier, _meaning(classifier)
            except ProviderError as error:
                _loaded[key] = f"{self.name} can't be the judge: {error}"
        if isinstance(found := _loaded[key], str):
            raise ProviderError(found)
        return found


def named(name: str, root: Path, threshold: float | None = None) -> Nli:
    """The judge that `nli` or `nli/NAME` stands for."""
    return Nli(name.partition("/")[2] or DEFAULT, threshold or THRESHOLD, root)


def _meaning(classifier: Classifier) -> _Meaning:
    """Which labels support and contradict. Two that are only numbered are tried on known pairs."""
    labels = [re.sub(r"[\W_]+", " ", label).strip().lower() for label in classifier.labels]
    supports, contradicts = (
        [at for at, label in enumerate(labels) if re.fullmatch(form, label)]
        for form in (_SUPPORTS, _CONTRADICTS)
    )
    if len(labels) > 1 and len(supports) == 1 and len(contradicts) <= 1:
        return _Meaning(supports[0], next(iter(contradicts), None))
    if [label.removeprefix("label ") for label in labels] == ["0", "1"]:
        sure, wrong = _scores(classifier, _Meaning(1, None), [_SURE, _WRONG])
        if sure.supports > 0.7 and wrong.supports < 0.3:
            return _Meaning(1, None)
    raise ProviderError(
        f"its labels ({', '.join(classifier.labels[:6])}) don't say which means support. Choose a "
        "model for entailment, or name the labels under `id2label` in a copy of its config.json"
    )


def _scores(classifier: Classifier, meaning: _Meaning, pairs: Sequence[Pair]) -> list[Score]:
    """A claim is as well supported as by its best window, and contradicted only beyond that."""
    rows = [(at, row) for at, pair in enumerate(pairs) for row in classifier.reader.rows(pair)]
    rows.sort(key=lambda one: len(one[1].ids))
    supports, contradicts = [0.0] * len(pairs), [0.0] * len(pairs)
    while rows:
        size = max(_BATCH_TOKENS // len(rows[-1][1].ids), 1)
        batch = rows[-size:]
        del rows[-size:]
        found = classifier.shares([row for _, row in batch])
        for (at, _), shares in zip(batch, found, strict=True):
            supports[at] = max(supports[at], shares[meaning.supports])
            if meaning.contradicts is not None:
                contradicts[at] = max(contradicts[at], shares[meaning.contradicts])
    return [
        Score(supports=round(pro, 3), contradicts=round(min(contra, 1 - pro), 3))
        for pro, contra in zip(supports, contradicts, strict=True)
    ]
