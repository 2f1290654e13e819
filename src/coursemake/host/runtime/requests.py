"""What a runtime can be asked: `{operation, payload}`."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from coursemake.core.contract import Contract

FILE_BYTES = 1_000_000
COMMAND_CHARACTERS = 20_000
LONGEST_SECONDS = 120

Place = Annotated[str, Field(min_length=1, max_length=1000)]
Content = Annotated[str, Field(max_length=FILE_BYTES)]
Encoding = Literal["utf-8", "base64"]


class PingPayload(Contract):
    """A ping takes nothing."""


class ExecPayload(Contract):
    """A command to run in the sandbox."""

    command: str | list[str]
    """A line for `/bin/sh`, or a program and its arguments, which no shell reads."""
    cwd: Place = "."
    """The folder to run in, from the root."""
    timeout: float = Field(default=30, gt=0, le=LONGEST_SECONDS)
    """In seconds."""

    @property
    def argv(self) -> list[str]:
        return ["/bin/sh", "-c", self.command] if isinstance(self.command, str) else self.command

    @model_validator(mode="after")
    def _can_start(self) -> Self:
        line = " ".join(self.argv)
        if not self.command or not self.argv[0]:
            raise ValueError("the command is empty")
        if len(line) > COMMAND_CHARACTERS:
            raise ValueError(f"the command is over {COMMAND_CHARACTERS:,} characters long")
        if any(one == "\0" or "\ud800" <= one <= "\udfff" for one in line):
            raise ValueError("the command holds a NUL or half of a surrogate pair")
        return self


class ListPayload(Contract):
    """A folder to list."""

    path: Annotated[str, Field(max_length=1000)] = "."


class ReadPayload(Contract):
    """A file to read."""

    path: Place
    encoding: Encoding = "utf-8"


class WritePayload(Contract):
    """A file to make or replace, with the folders that lead to it."""

    path: Place
    content: Annotated[str, Field(max_length=2 * FILE_BYTES)]
    encoding: Encoding = "utf-8"


class EditPayload(Contract):
    """A change to a text file: `search` and `replace`, or else a `patch`."""

    path: Place
    search: Annotated[Content, Field(min_length=1)] | None = None
    replace_with: Content | None = Field(default=None, alias="replace")
    all: bool = False
    """Replace every match. Without it, there must be just one."""
    patch: Content | None = None
    """A patch of this one file, in any form that a code task takes."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if {self.search is None, self.replace_with is None} != {self.patch is not None}:
            raise ValueError("give `search` and `replace`, or else `patch`")
        return self


class DiffPayload(Contract):
    """Two texts to compare, or a file and a text."""

    before: Content | None = None
    """The old text. Without it, that is the file at `path`."""
    after: Content
    path: Place | None = None
    """The name in the diff's header."""

    @model_validator(mode="after")
    def _has_an_old_side(self) -> Self:
        if self.before is None and self.path is None:
            raise ValueError("give `before` or `path`, to compare `after` with")
        return self


class PingRequest(Contract):
    """Ask for the mode."""

    operation: Literal["runtime.ping"]
    payload: PingPayload | None = None


class ExecRequest(Contract):
    """Run a command."""

    operation: Literal["shell.exec"]
    payload: ExecPayload


class ListRequest(Contract):
    """List a folder."""

    operation: Literal["fs.list"]
    payload: ListPayload = Field(default_factory=ListPayload)


class ReadRequest(Contract):
    """Read a file."""

    operation: Literal["fs.read"]
    payload: ReadPayload


class WriteRequest(Contract):
    """Write a file."""

    operation: Literal["fs.write"]
    payload: WritePayload


class EditRequest(Contract):
    """Change a file."""

    operation: Literal["fs.edit"]
    payload: EditPayload


class DiffRequest(Contract):
    """Make a unified diff."""

    operation: Literal["source.diff"]
    payload: DiffPayload


Call = (
    PingRequest | ExecRequest | ListRequest | ReadRequest | WriteRequest | EditRequest | DiffRequest
)
OPERATIONS = tuple(get_args(one.model_fields["operation"].annotation)[0] for one in get_args(Call))
