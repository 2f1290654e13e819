"""Reading a text as a file would be read, and showing blocks in a form that a test can state."""

from coursemake.sources.read import read


def documents(folder, text, name="notes.md"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read(path, name).documents


def shown(blocks):
    """`exercise(Title)[text | solution[text]]`, with spans as `<style text>`."""
    return " | ".join(map(_block, blocks))


def _block(block):
    spans = "".join(map(_span, block.spans))
    if block.kind == "paragraph":
        return spans
    if block.kind == "item":
        return "• " + shown(block.children)
    name = block.role or f"{block.kind}{block.level or ''}{block.ordered}"
    name += f":{block.language}" if block.language else ""
    name += f"({spans or block.text})" if spans or block.text else ""
    name += f"=>{block.output}" if block.output else ""
    return name + (f"[{shown(block.children)}]" if block.children else "")


def _span(span):
    marks = [span.kind if span.kind != "text" else "", span.style, span.href and f"@{span.href}"]
    return f"<{' '.join(filter(None, [*marks, span.text]))}>" if any(marks) else span.text
