"""What a local judge reads: a whole claim, beside each window of the evidence that fits with it."""

from typing import TYPE_CHECKING, NamedTuple

from coursemake.core.judge import Pair

if TYPE_CHECKING:
    from tokenizers import Tokenizer


class Row(NamedTuple):
    """One input of the model."""

    ids: list[int]
    types: list[int]


class Reader:
    """Lays pairs out as a tokenizer would, in rows of at most `window` tokens."""

    def __init__(self, tokenizer: "Tokenizer", window: int, unknown: int | None) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self._tokenizer, self._unknown = tokenizer, unknown
        added = tokenizer.get_added_tokens_decoder()
        self._special = {id: token.content for id, token in added.items() if token.special}
        sample = tokenizer.encode("a", "a")
        marks = zip(sample.special_tokens_mask, sample.ids, sample.type_ids, strict=True)
        texts = len(tokenizer.encode("a", add_special_tokens=False).ids)
        self._layout: list[tuple[int | None, int]] = []
        """Each mark with its type, and None for the evidence and then for the claim."""
        seen = 0
        for is_mark, id, kind in marks:
            if is_mark or seen % texts == 0:
                self._layout.append((id if is_mark else None, kind))
            seen += not is_mark
        self._room = window - (len(self._layout) - 2)

    def rows(self, pair: Pair) -> list[Row]:
        """Windows that overlap by half and cover the evidence. None, if the claim can't be read."""
        (evidence, _), (claim, unknown) = self._tokens(pair.evidence), self._tokens(pair.claim)
        room = self._room - len(claim)
        # To the model all unknown signs are alike, so one would pass for another.
        is_misread = any(sign not in pair.evidence for sign in unknown)
        if is_misread or not (evidence and claim) or room < min(len(evidence), self._room // 4):
            return []
        last = max(len(evidence) - room, 0)
        starts = [*range(0, last, max(room // 2, 1)), last]
        return [self._row(evidence[start : start + room], claim) for start in starts]

    def _tokens(self, text: str) -> tuple[list[int], set[str]]:
        """The ids of a text, in which `[SEP]` is spelt out, and the signs that have no id."""
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        ids, unknown = [], set()
        for id, (start, end) in zip(encoded.ids, encoded.offsets, strict=True):
            if id == self._unknown:
                unknown.add(text[start:end].strip())
                ids.append(id)
            elif id in self._special:
                spelt = " ".join(self._special[id])
                ids += self._tokenizer.encode(spelt, add_special_tokens=False).ids
            else:
                ids.append(id)
        return ids, unknown

    def _row(self, *texts: list[int]) -> Row:
        row, waiting = Row([], []), iter(texts)
        for mark, kind in self._layout:
            ids = next(waiting) if mark is None else [mark]
            row.ids.extend(ids)
            row.types.extend([kind] * len(ids))
        return row
