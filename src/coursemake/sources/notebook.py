"""Jupyter notebooks, with the outputs that were saved in them."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ValidationError

from coursemake.core.errors import InputError
from coursemake.sources import blocks as build
from coursemake.sources import markup, shape
from coursemake.sources.document import Block, Place, Reading, Span, walk
from coursemake.sources.markdown import frontmatter, reader
from coursemake.sources.origin import Origin
from coursemake.sources.rights import declared

MAX_CELLS, MAX_VALUES = 20_000, 5_000_000
_PICTURES = ("image/png", "image/jpeg", "image/gif")


def _joined(value: object) -> str:
    text = "".join(map(str, value)) if isinstance(value, list) else str(value or "")
    return markup.printable(text).replace("\r\n", "\n")


_Text = Annotated[str, BeforeValidator(_joined)]


class _Output(BaseModel):
    text: _Text = ""
    data: dict[str, _Text] = {}
    ename: _Text = ""
    evalue: _Text = ""


class _Cell(BaseModel):
    cell_type: str
    source: _Text = ""
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, _Text]] | None = None
    metadata: dict[str, Any] = {}


class _Kernel(BaseModel):
    name: str = ""
    language: str = ""


class _Metadata(BaseModel, extra="allow"):
    title: _Text = ""
    kernelspec: _Kernel = _Kernel()
    language_info: _Kernel = _Kernel()


class _Notebook(BaseModel):
    cells: list[_Cell]
    metadata: _Metadata = _Metadata()


def read(data: bytes, name: str) -> Reading:
    """A notebook as one document."""
    notebook = _parsed(markup.text(data, name), name)
    about = notebook.metadata
    language = (about.language_info.name or about.kernelspec.language or "python").lower()
    origin = Origin(name)
    matter = frontmatter.Matter(title=about.title)
    found: list[Block] = []
    for origin.cell, cell in enumerate(notebook.cells, 1):
        if origin.cell == 1 and cell.cell_type != "code":
            stated, cell.source = frontmatter.split(cell.source, f"{name}, cell 1")
            matter = stated._replace(title=stated.title or matter.title)
        if re.search(r"remove[-_]cell", str(cell.metadata.get("tags"))):
            continue
        if cell.cell_type == "code":
            found += _code(cell, language, origin)
        elif cell.cell_type == "markdown":
            found += _prose(cell, origin)
    origin.rights = matter.rights if any(matter.rights) else declared(about.model_extra or {})
    origin.drafted = matter.drafted
    return origin.reading(build.attached(found), matter.title, matter.language, matter.weight)


def _parsed(source: str, name: str) -> _Notebook:
    if source.count('"cell_type"') > MAX_CELLS or source.count(",") > MAX_VALUES:
        raise InputError(
            f"{name}: the notebook has over {MAX_CELLS:,} cells or {MAX_VALUES:,} values; "
            "clear its outputs, or split it"
        )
    try:
        return _Notebook.model_validate_json(source)
    except ValidationError as error:
        first = error.errors()[0]
        if line := re.search(r"at line (\d+)", first["msg"]):
            raise InputError(f"{name}:{line[1]}: this is not a notebook: {first['msg']}") from None
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".lstrip(": ")
        raise InputError(f"{name}: this is not a notebook of format 4: {cause}") from None


def _prose(cell: _Cell, origin: Origin) -> list[Block]:
    if "<!--NAVIGATION-->" in cell.source:
        return []
    attached = {key: _picture(bundle, origin) for key, bundle in (cell.attachments or {}).items()}
    source = re.sub(
        r"attachment:([^()\"'\n]{1,200}?)(?=[)\"']| \")",
        lambda match: attached.get(match[1].replace("%20", " "), ""),
        cell.source,
    )
    found = reader.blocks(source, origin)
    if "<!--BOOK_INFORMATION-->" in source:
        return build.box("credits", found, origin.place(1))
    links = [span.href for block in walk(found) for span in block.spans if span.href]
    is_bar = len(found) == 1 and found[0].kind == "paragraph" and shape.is_links(found)
    return [] if is_bar and any(".ipynb" in href for href in links) else found


def _code(cell: _Cell, language: str, origin: Origin) -> list[Block]:
    place = origin.place(1)
    printed: list[str] = []
    figures: list[Block] = []
    for output in cell.outputs:
        if href := _picture(output.data, origin):
            figures += build.paragraph((Span(kind="image", href=href),), place)
        else:
            printed.append(_printed(output))
    return _listing(cell.source, language, "".join(printed), place) + figures


def _listing(source: str, language: str, printed: str, place: Place) -> list[Block]:
    # A progress bar rewrites its line; only the last state was ever meant to be read.
    lines = (line.rstrip("\r").rpartition("\r")[2] for line in printed.split("\n"))
    output = "\n".join(lines).rstrip().lstrip("\n") or None
    return [block.replace(output=output) for block in build.code(source, language, place)]


def _printed(output: _Output) -> str:
    if output.ename:
        return f"{output.ename}: {output.evalue}".removesuffix(": ") + "\n"
    value = output.data.get("text/plain", "")
    is_widget = re.fullmatch(r"<(?:IPython\.|Figure size).*>", value)
    return output.text + (value + "\n" if value and not is_widget else "")


def _picture(bundle: dict[str, str], origin: Origin) -> str:
    kind = next((kind for kind in _PICTURES if kind in bundle), None)
    return origin.image(f"data:{kind};base64,{bundle[kind]}") if kind else ""
