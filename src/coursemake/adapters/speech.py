"""piper's voices, and the system's player. piper is GPL, so it is imported only to speak."""

import io
import re
import shutil
import signal
import subprocess
import textwrap
import wave
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from threading import Event
from typing import NamedTuple

import platformdirs

from coursemake.core.errors import GateError, InputError
from coursemake.core.text import primary

HUB = "rhasspy/piper-voices"
VOICES = {
    "en": "en_US-ljspeech-medium", "de": "de_DE-thorsten-medium", "es": "es_ES-davefx-medium",
    "fr": "fr_FR-siwis-medium", "pt": "pt_BR-faber-medium", "ru": "ru_RU-dmitri-medium",
    "zh": "zh_CN-chaowen-medium",
}  # fmt: skip
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_PLAYERS = (
    ("afplay",), ("paplay",), ("pw-play",), ("aplay", "-q"),
    ("ffplay", "-nodisp", "-autoexit", "-loglevel", "error"), ("play", "-q"),
)  # fmt: skip
_BREATH = 400
"""The most characters given to piper at once. Its memory grows with a sentence's square."""


class Sound(NamedTuple):
    """Samples of 16 bits, in one channel."""

    rate: int
    frames: bytes

    def padded(self, seconds: float) -> "Sound":
        """With a silence after it."""
        return Sound(self.rate, self.frames + bytes(2 * round(seconds * self.rate)))

    def wav(self) -> bytes:
        """As a WAV file."""
        with wave.open(file := io.BytesIO(), "wb") as out:
            out.setparams((1, 2, self.rate, 0, "NONE", ""))
            out.writeframes(self.frames)
        return file.getvalue()


def missing_extra() -> str:
    """What to do, if piper is not installed."""
    if all(map(find_spec, ("piper", "huggingface_hub"))):
        return ""
    return "speech needs the `speech` extra: run `pip install '.[speech]'` in the clone"


def named(voice: str) -> str:
    """The name of a voice, from that or from a language's code."""
    if _NAME.fullmatch(voice):
        return voice
    if primary(voice) in VOICES:
        return VOICES[primary(voice)]
    raise InputError(
        f"there is no voice for `{voice}`. Give one of {', '.join(VOICES)}, "
        f"or the name of a voice of {HUB}, such as en_GB-cori-high"
    )


def _folder(name: str) -> Path:
    return platformdirs.user_data_path("coursemake") / "voices" / name


def pulled() -> list[str]:
    """The voices that are ready."""
    return sorted(path.name for path in _folder("").glob("*") if _NAME.fullmatch(path.name))


def ready(voice: str) -> str:
    """The name of a voice that can speak now. It asks no server."""
    name = named(voice)
    if cure := missing_extra():
        raise InputError(cure)
    if name not in pulled():
        raise InputError(f"the voice {name} is not here: run `coursemake speak --pull {voice}`")
    return name


def pull(voice: str) -> bool:
    """Fetch a voice and try it. False if it was here already."""
    name = named(voice)
    if cure := missing_extra():
        raise InputError(cure)
    if name in pulled():
        return False
    from coursemake.adapters.local.hub import Repository

    repository, stage = Repository(HUB), _folder(f".{name}")
    model = _NAME.sub(r"\2/\1/\3/\4/\g<0>.onnx", name)
    if model not in repository.sizes:
        raise InputError(f"the hub does not serve a voice {name} in {HUB}")
    for file in (f"{model}.json", model):
        repository.download(file, stage).replace(stage / Path(file).name)
    # piper fetches the pronunciations of Chinese at their first use, which must be now.
    list(Voice(name, stage).sentences("1"))
    stage.rename(_folder(name))
    return True


class Voice:
    """A voice that is loaded."""

    def __init__(self, name: str, folder: Path | None = None) -> None:
        # By name, so that types are checked alike with piper and without.
        self._piper = import_module("piper")
        self._name, folder = name, folder or _folder(name)
        try:
            self._voice = self._piper.PiperVoice.load(folder / f"{name}.onnx", download_dir=folder)
        except Exception:  # The errors of onnxruntime have no common base.
            raise InputError(f"{folder}: this voice is damaged; remove it and pull again") from None
        self.rate: int = self._voice.config.sample_rate

    def sentences(self, text: str, stretch: float = 1) -> Iterator[Sound]:
        """The sound of each sentence, as it is made. A larger `stretch` is slower."""
        how = self._piper.SynthesisConfig(length_scale=stretch * self._voice.config.length_scale)
        for part in textwrap.wrap(text, _BREATH):
            try:
                for chunk in self._voice.synthesize(part, how):
                    yield Sound(self.rate, chunk.audio_int16_bytes)
            except ImportError as error:
                cure = f"run `pip install 'piper-tts[{primary(self._name)}]'`"
                raise InputError(f"this voice needs {error.name}: {cure}") from None


def joined(sounds: list[Sound]) -> Sound:
    """One sound after another."""
    if not sounds:
        raise InputError("there is nothing to say")
    if len({sound.rate for sound in sounds}) > 1:
        raise InputError("voices with different sample rates can't share one file")
    return Sound(sounds[0].rate, b"".join(sound.frames for sound in sounds))


def player() -> tuple[str, ...]:
    """The command that plays a WAV file."""
    for command in _PLAYERS:
        if shutil.which(command[0]):
            return command
    raise InputError(
        "there is no program to play sound: install pulseaudio-utils (paplay), alsa-utils (aplay), "
        "ffmpeg (ffplay) or sox (play), or use `coursemake speak --out FILE.wav`"
    )


def play(command: tuple[str, ...], sound: Sound, stop: Event) -> None:
    """Play a sound to its end, or until `stop` is set."""
    with NamedTemporaryFile(suffix=".wav") as file, TemporaryFile() as errors:
        file.write(sound.wav())
        file.flush()
        with subprocess.Popen(
            [*command, file.name], stdin=subprocess.DEVNULL, stdout=errors, stderr=errors
        ) as process:
            while process.poll() is None:
                if stop.wait(0.02):
                    process.kill()
                    return
        # Ctrl-C reaches the player too.
        if process.returncode and process.returncode != -signal.SIGINT:
            errors.seek(0)
            told = errors.read(300).decode(errors="replace").strip().partition("\n")[0]
            raise GateError(f"{command[0]} could not play: {told or process.returncode}")
