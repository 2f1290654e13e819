"""The base of every contract, and the validated way to store one."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict

from coursemake.core import files

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


class Contract(BaseModel):
    """An immutable value with no unknown fields. Its rules of meaning are pydantic validators."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True
    )

    def replace(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


class Stored(Contract):
    """A contract that is a whole file."""

    format: Literal[1] = 1
    """The version of this file's format."""
    in_full: ClassVar[bool] = False
    """Whether the file holds the fields that have their default too."""
    is_kept: ClassVar[bool] = False
    """Whether no build can make the file again."""

    @classmethod
    def load(cls, path: Path | str) -> Self:
        """Read a file that `save` wrote."""
        return cls.model_validate_json(Path(path).read_bytes())

    @classmethod
    def checked(cls, path: Path) -> Self:
        """Read a file, and hold it to its schema too, which coerces no value as `load` may."""
        data = json.loads(path.read_bytes())
        _validator(cls).validate(data)
        return cls.model_validate(data)

    def save(self, path: Path | str) -> None:
        """Check the JSON against its schema and the rules of meaning, then write it atomically."""
        given = self.model_dump(mode="json", by_alias=True, exclude_defaults=not self.in_full)
        data = {"format": self.format} | given
        _validator(type(self)).validate(data)
        self.model_validate(data)
        write = files.keep if self.is_kept else files.write
        write(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def schema(model: type[Contract]) -> dict[str, Any]:
    """The JSON Schema of a contract."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()


@cache
def _validator(model: type[Contract]) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(schema(model))
