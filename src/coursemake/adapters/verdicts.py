"""A judge's verdicts, kept by the address of what it read, so that a rebuild asks nothing.

Each is a file that is written once, whole. So threads, a kill and a merge need no more care.
"""

import threading
from collections.abc import Sequence
from pathlib import Path

from coursemake.adapters.replies import Addressed, read_recorded
from coursemake.core import files
from coursemake.core.judge import Judge, Pair, Score
from coursemake.core.model import ProviderError

_writing = threading.Lock()


class Verdict(Addressed):
    """What a judge made of one claim and one passage. Neither is kept."""

    address: str
    """A digest of the judge, the passage and the claim. It is also the file's name."""
    judge: str
    score: Score


class RecordedJudge:
    """A judge that is asked only what `replies` does not hold, `batch` pairs at a time.

    `basis` stands for what its scores depend on besides its name. Its threshold is no part of that.
    """

    def __init__(self, judge: Judge, replies: Path, *, basis: str = "", batch: int = 16) -> None:
        self._judge, self._replies, self._basis, self._batch = judge, replies, basis, batch

    @property
    def name(self) -> str:
        """The judge's."""
        return self._judge.name

    @property
    def threshold(self) -> float:
        """The judge's."""
        return self._judge.threshold

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """A score for each pair. Each batch is on disk before the next is begun."""
        paths = {pair: self._path(pair) for pair in pairs}
        new = [pair for pair, path in paths.items() if not path.exists()]
        new.sort(key=lambda pair: len(pair.evidence) + len(pair.claim))
        scores = {pair: self._read(paths[pair]) for pair in sorted(paths.keys() - new)}
        for start in range(0, len(new), self._batch):
            batch = new[start : start + self._batch]
            try:
                found = self._judge(batch)
            except ProviderError as error:
                missed = f"{self._replies.name}/ has no recorded verdict on this"
                raise ProviderError(f"{missed}, and {error}") from None
            for pair, score in zip(batch, found, strict=True):
                scores[pair] = self._keep(paths[pair], score)
        return [scores[pair] for pair in pairs]

    def _path(self, pair: Pair) -> Path:
        address = files.digest(self.name, self._basis, *pair)
        return self._replies / "verdicts" / address[:2] / f"{address}.json"

    def _read(self, path: Path) -> Score:
        return read_recorded(Verdict, "verdict", path, self._replies).score

    def _keep(self, path: Path, score: Score) -> Score:
        with _writing:
            if path.exists():  # Another job asked the same, and its verdict stands.
                return self._read(path)
            Verdict(address=path.stem, judge=self.name, score=score).save(path)
        return score
