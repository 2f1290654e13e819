"""`speak`: say voice lines or plain text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from coursemake.cli.context import Json, answer, options
from coursemake.core.errors import InputError


def speak(
    language: Annotated[
        str, typer.Argument(help="A language's code or a piper voice. By default, the course's.")
    ] = "",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.wav", help="Write the sound, and don't play it.")
    ] = None,
    pull: Annotated[bool, typer.Option("--pull", help="Fetch the voice, and say nothing.")] = False,
    json: Json = False,
) -> None:
    """Say the voice lines or plain text on standard input. It needs the `speech` extra."""
    from coursemake.adapters import speech
    from coursemake.workflow.speech import Speaker, record

    language = language or _course_language()
    name = speech.named(language)
    if pull:
        if out:
            raise InputError("--pull says nothing, so it can't go with --out")
        new = speech.pull(language)
        answer({"voice": name, "new": new}, f"{'Ready' if new else 'Already here'}: {name}.")
    elif out:
        if out.suffix.lower() != ".wav":
            raise InputError(f"{out}: the name after --out must end in .wav")
        seconds = round(record(_lines(), language, out), 2)
        answer({"path": str(out), "seconds": seconds}, f"Wrote {out} ({seconds} s).")
    else:
        speaker = Speaker(language)
        try:
            speaker.speak(lines := _lines())
            speaker.wait()
        finally:
            speaker.stop()
        answer({"lines": sum(bool(line.strip()) for line in lines)}, "")


def _course_language() -> str:
    from coursemake.publish.outline import Outline

    path = options.root / "build/outline.json"
    return Outline.load(path).language if path.is_file() else "en"


def _lines() -> list[str]:
    from coursemake.core.files import decode
    from coursemake.workflow.speech import LONGEST

    given = sys.stdin.buffer.read(4 * LONGEST + 1)
    if len(given) > 4 * LONGEST:
        raise InputError(f"at most {LONGEST:,} characters can be spoken at a time")
    return decode(given, "standard input").split("\n")
