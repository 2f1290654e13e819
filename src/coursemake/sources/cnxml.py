"""OpenStax CNXML. Its elements are renamed to their HTML counterparts, and read as those."""

from coursemake.core.errors import InputError
from coursemake.sources import flow, markup
from coursemake.sources.document import Reading
from coursemake.sources.markup import Element, tag, words
from coursemake.sources.origin import Origin
from coursemake.sources.rights import Rights, rights

_NAMES = {
    "para": "p", "content": "div", "item": "li", "newline": "br", "definition": "dl",
    "meaning": "dd", "row": "tr", "entry": "td", "preformat": "pre", "foreign": "em",
    "cite-title": "em", "subfigure": "div", "commentary": "div", "statement": "div",
}  # fmt: skip
_TYPED = (
    "abstract", "note", "example", "exercise", "problem", "solution", "glossary", "equation",
    "rule", "proof", "footnote",
)  # fmt: skip
_EFFECTS = {"bold": "strong", "italics": "em", "underline": "em"}
_UNREAD = "template"


def read(data: bytes, name: str) -> Reading:
    """A module as one document."""
    root = markup.parse_xml(data, name)
    if tag(root) != "document":
        raise InputError(f"{name}:{root.sourceline}: this is not CNXML: it has no <document>")
    origin = Origin(name, rights=stated_rights(root))
    title = words(root.find("{*}title")) or words(root.find("{*}metadata/{*}title"))
    language = words(root.find("{*}metadata/{*}language"))
    titled: set[Element | None] = set()
    # Children come first, so each element still sees its ancestors under their own names.
    for element in reversed(root.findall(".//*")):
        if "MathML" not in str(element.tag):
            is_spare = tag(element) == "label" and element.getparent() in titled
            element.tag = _UNREAD if is_spare else _renamed(element, origin)
            if element.tag == "h5":
                titled.add(element.getparent())
    origin.warnings.reverse()
    return origin.reading(flow.blocks(root, origin), title, language)


def stated_rights(root: Element) -> Rights:
    """The authors, the holders of the copyright and the licence of a module or a collection."""
    actors = root.iterfind("{*}metadata/{*}actors/*")
    names = {actor.get("userid"): words(actor.find("{*}fullname")) for actor in actors}

    def playing(role: str) -> str:
        cast = words(root.find(f"{{*}}metadata/{{*}}roles/{{*}}role[@type='{role}']")).split()
        return ", ".join(filter(None, map(names.get, cast)))

    holders = playing("licensor")
    licences = (one.get("url") or words(one) for one in root.iterfind("{*}metadata/{*}license"))
    return rights([playing("author"), holders and f"© {holders}"], licences)


def _renamed(element: Element, origin: Origin) -> str:
    name = tag(element)
    parent = next(element.iterancestors())
    if name in _TYPED:
        element.set("data-type", name)
        return "div"
    if tag(parent) == "metadata" or (name == "title" and tag(parent) == "document"):
        return _UNREAD
    match name:
        case "title" | "label":
            return _title(element, parent)
        case "emphasis":
            return _EFFECTS.get(element.get("effect", "bold"), "span")
        case "term" if tag(parent) == "definition":
            return "dt"
        case "term":
            element.set("data-type", "term")
        case "list":
            element.set("data-number-style", element.get("number-style", ""))
            return "ol" if element.get("list-type") == "enumerated" else "ul"
        case "quote":
            return "q" if element.get("display") == "inline" else "blockquote"
        case "code" if element.get("display") == "block" or tag(parent) in ("content", "section"):
            element.set("data-lang", element.get("lang", ""))
            return "pre"
        case "caption" if tag(parent) != "table":
            return "figcaption"
        case "image":
            element.set("alt", parent.get("alt", ""))
            is_alone = element.getprevious() is None and element.getnext() is None
            return _UNREAD if element.get("for") == "pdf" and not is_alone else "img"
        case "entry":
            element.set("rowspan", str(_number(element.get("morerows", "")) + 1))
            first, last = (_number(element.get(end, "")) for end in ("namest", "nameend"))
            element.set("colspan", str(last - first + 1))
        case "link":
            return _link(element, origin)
    return _NAMES.get(name, name)


def _title(element: Element, parent: Element) -> str:
    if tag(parent) == "section":
        return f"h{min(6, 1 + len(list(element.iterancestors('{*}section'))))}"
    return "caption" if tag(parent) == "table" else "h5"


def _link(element: Element, origin: Origin) -> str:
    if element.get("class") == "os-embed":
        place = origin.place(element.sourceline or 1)
        origin.warn(place, "an exercise was left out: the file has only a link to it")
        return _UNREAD
    module, target = element.get("document"), element.get("target-id")
    href = (f"../{module}/index.cnxml" if module else "") + (f"#{target}" if target else "")
    element.set("href", element.get("url") or href)
    if not words(element) and len(element) == 0:
        element.text = element.get("url")
        if not element.text:
            element.set("data-reference", "")
    return "a"


def _number(text: str) -> int:
    digits = text.lstrip("col_")
    return int(digits) if digits.isdecimal() and len(digits) < 3 else 0
