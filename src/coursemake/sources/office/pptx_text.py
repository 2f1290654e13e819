"""The paragraphs of a PowerPoint text body, with the looks that they inherit."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from lxml.etree import QName
from lxml.etree import _Element as Element

from coursemake.sources.office import office_math
from coursemake.sources.office.office_code import is_monospace
from coursemake.sources.office.office_text import Marker, Paragraph, Run, hue

RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_NEUTRAL = ("tx1", "bg1", "dk1", "lt1", "black", "white", "windowText", "window")


def children(parent: Element) -> Iterator[Element]:
    """The child elements. Of alternative content, the first choice, which holds the equations."""
    for child in parent.iterfind("*"):
        if QName(child).localname == "AlternateContent":
            yield from child.iterfind("*[1]/*") if len(child) else ()
        else:
            yield child


def paragraphs(
    body: Element,
    styles: Sequence[Element],
    link: Callable[[str], str],
    warn: Callable[[str], None],
) -> tuple[Paragraph, ...]:
    """Read a text body. `styles` are its list styles, the nearest first."""
    found = []
    for node in body.iterfind("{*}p"):
        own = node.findall("{*}pPr")
        level = int(own[0].get("lvl", 0)) if own else 0
        chain = own + [s for style in styles for s in style.iterfind(f"{{*}}lvl{level + 1}pPr")]
        defaults = [looks for item in chain for looks in item.iterfind("{*}defRPr")]
        runs = tuple(run for child in children(node) for run in _runs(child, defaults, link, warn))
        found.append(Paragraph(runs, level, _marker(chain)))
    return tuple(found)


def _marker(chain: Sequence[Element]) -> Marker | None:
    for bullet in (child for item in chain for child in item.iterfind("*")):
        match QName(bullet).localname:
            case "buNone":
                return None
            case "buChar" | "buBlip":
                return ""
            case "buAutoNum":
                return "a" if bullet.get("type", "").startswith("alpha") else "1"
    return None


def _runs(
    node: Element, defaults: list[Element], link: Callable[[str], str], warn: Callable[[str], None]
) -> Iterator[Run]:
    kind = QName(node).localname
    if kind == "br":
        yield Run("\n")
    elif kind == "r" or (kind == "fld" and node.get("type") != "slidenum"):
        target = node.find("{*}rPr/{*}hlinkClick")
        href = "" if target is None else link(target.get(RELATION + "id", ""))
        yield _run(node.findtext("{*}t") or "", node.findall("{*}rPr") + defaults, href)
    for equation in node.iter(office_math.NAMESPACE + "oMath"):
        latex, whole = office_math.latex(equation)
        if not whole:
            warn(office_math.UNCONVERTED)
        yield Run(latex, math=True)


def _run(text: str, chain: list[Element], href: str) -> Run:
    def value(name: str, default: str = "") -> str:
        return next((item.attrib[name] for item in chain if name in item.attrib), default)

    def first(path: str) -> Element | None:
        return next((found for item in chain for found in item.iterfind(path)), None)

    font, rise = first("{*}latin"), float(value("baseline", "0").rstrip("%"))
    effect: Literal["", "sub", "sup", "struck"] = "sup" if rise > 0 else "sub" if rise < 0 else ""
    return Run(
        text.replace("_x000B_", "\n"),
        size=float(value("sz", "1800")) / 100,
        bold=value("b") in ("1", "true"),
        italic=value("i") in ("1", "true"),
        mono=font is not None and is_monospace(font.get("typeface", "")),
        colour=_colour(first("{*}solidFill/*")),
        effect=effect if value("strike", "noStrike") == "noStrike" else "struck",
        href=href,
    )


def _colour(fill: Element | None) -> str:
    if fill is None or (name := fill.get("val", "")) in _NEUTRAL:
        return ""
    if QName(fill).localname == "srgbClr":
        return hue(*(part / 255 for part in bytes.fromhex(name)))
    return name
