"""What surrounds piper, with a stand-in for it. `nox -s speech` tries the real one."""

import io
import os
import sys
import time
import wave
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace

import pytest

from coursemake.adapters import speech
from coursemake.cli import doctor
from coursemake.cli.context import options
from coursemake.cli.speak import speak
from coursemake.core.errors import GateError, InputError
from coursemake.workflow import speech as speaking

RATE = 1000
ENGLISH = speech.VOICES["en"]


class Piper:
    """Its samples are the text's own characters, and a tenth of a second at normal pace each."""

    config = SimpleNamespace(length_scale=1, sample_rate=RATE)

    @classmethod
    def load(cls, model, download_dir):
        if model.read_text() != "model":
            raise RuntimeError("not a model")
        return cls()

    def synthesize(self, text, how):
        for sentence in text.split(". "):
            size = 2 * round(len(sentence) * 100 * how.length_scale)
            yield SimpleNamespace(audio_int16_bytes=sentence.encode().ljust(size, b"~"))


@pytest.fixture(autouse=True)
def voices(tmp_path, monkeypatch):
    piper = SimpleNamespace(
        PiperVoice=Piper, SynthesisConfig=SimpleNamespace, __spec__=ModuleSpec("piper", None)
    )
    monkeypatch.setitem(sys.modules, "piper", piper)
    monkeypatch.setattr(speech, "_folder", (tmp_path / "voices").joinpath)
    monkeypatch.setattr(options, "root", tmp_path)
    monkeypatch.setattr(options, "json", False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    model = tmp_path / "voices" / ENGLISH / f"{ENGLISH}.onnx"
    model.parent.mkdir(parents=True)
    model.write_text("model")
    speaking._loaded.cache_clear()
    return model


@pytest.fixture
def record(monkeypatch):
    def run(given, language=""):
        data = given if isinstance(given, bytes) else given.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        speak(language, out=Path("out.wav"))
        with wave.open("out.wav") as sound:
            return sound.readframes(sound.getnframes())

    return run


def player(script):
    Path("aplay").write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
    Path("aplay").chmod(0o755)


def test_pace_and_pause_change_the_sound(record):
    slow, normal, fast = (record(f"[voice pace={p}] Hello") for p in ("slow", "normal", "fast"))
    assert len(slow) > len(normal) > len(fast)
    assert record("[voice tags=question,pause] Hello") == normal + bytes(2 * 700)


def test_plain_text_is_made_speakable_and_headers_are_not_said(record):
    sound = record("So $x^2$\n\n[voice tags=recap] Bye [[raw]]\n")
    assert sound.index(b"So x squared") < sound.index(b"Bye ((raw))") and b"voice" not in sound


@pytest.mark.parametrize(
    ("given", "language", "told"),
    [
        ("Hi\n[voice pace=wild] x", "", "line 2: .*pace"),
        ("[voice voice=de] Hallo", "", "speak --pull de"),
        ("Ciao", "it", "no voice for `it`"),
        (" \n", "", "nothing to say"),
        (b"\xff", "", "not UTF-8"),
        pytest.param("a" * 100_001, "", "at most 100,000", id="long"),
    ],
)
def test_bad_input_leaves_the_file_alone(record, given, language, told):
    Path("out.wav").write_text("kept")
    with pytest.raises(InputError, match=told):
        record(given, language)
    assert Path("out.wav").read_text() == "kept"


def test_what_is_missing_is_named(record, voices, monkeypatch):
    with pytest.raises(InputError, match="alsa-utils"):
        speaking.Speaker("en")
    assert doctor._speech()[0] == "warning"
    player("true")
    assert doctor._speech()[0] == "ok"
    voices.write_text("cut short")
    with pytest.raises(InputError, match="damaged"):
        record("Hi")
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(InputError, match="`speech` extra"):
        speaking.Speaker("en")


def test_a_voice_is_ready_only_once_it_is_whole(record, monkeypatch):
    name, served = "en_GB-cori-high", ["cut short", "model"]
    model = f"en/en_GB/cori/high/{name}.onnx"

    def download(file, into):
        (into / file).parent.mkdir(parents=True, exist_ok=True)
        (into / file).write_text(served.pop(0) if file == model else "{}")
        return into / file

    repository = SimpleNamespace(sizes={model: 5}, download=download)
    hub = SimpleNamespace(Repository=lambda _: repository)
    monkeypatch.setitem(sys.modules, "coursemake.adapters.local.hub", hub)
    with pytest.raises(InputError, match="does not serve"):
        speech.pull("de")
    with pytest.raises(InputError, match="damaged"):
        speech.pull(name)
    assert speech.pulled() == [ENGLISH]
    assert speech.pull(name) and not speech.pull(name)
    assert speaking.read(["[voice voice=en] Hi"], name)[0].voice == name


def test_a_speaker_plays_in_order_stops_at_once_and_speaks_again():
    player('cat "$2" >> heard; if grep -q Long "$2"; then touch began; exec sleep 60; fi')
    speaker = speaking.Speaker("en")
    speaker.speak(["One. Two"])
    speaker.speak(["Long. Dropped"])
    speaker.speak(["Dropped"])
    deadline = time.monotonic() + 30
    while not Path("began").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    speaker.stop()
    speaker.speak(["Again"])
    speaker.wait()
    heard = Path("heard").read_bytes()
    assert time.monotonic() < deadline and b"Dropped" not in heard
    assert heard.index(b"One") < heard.index(b"Two") < heard.index(b"Long") < heard.index(b"Again")


def test_a_player_that_fails_is_reported():
    player("echo no sound card >&2; exit 1")
    speaker = speaking.Speaker("en")
    speaker.speak(["Hi"])
    with pytest.raises(GateError, match="aplay could not play: no sound card"):
        speaker.wait()
