"""Making a model ready: fetched or converted aside, loaded once, and only then put in place."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from huggingface_hub.constants import HF_HUB_CACHE

from coursemake.adapters.local import store
from coursemake.adapters.local.architecture import read_architecture
from coursemake.adapters.local.convert import convert, converted_size
from coursemake.adapters.local.hub import Bar, RefusedError, Repository
from coursemake.adapters.local.process import Server
from coursemake.adapters.local.quantise import mixture
from coursemake.adapters.local.store import Pulled
from coursemake.adapters.local.vocabulary import read_vocabulary
from coursemake.core.errors import GateError, InputError
from coursemake.core.model import ProviderError

Say = Callable[[str], None]
PREFERRED = ("Q4_K_M", "Q4_0", "Q4_K_S", "Q5_K_M", "Q6_K", "Q8_0")
SPARE_BYTES = 50_000_000


def pull(name: str, say: Say) -> tuple[Pulled, bool]:
    """A model's record, and whether this call made it. `say` is told what is done and why."""
    name, source = store.canonical(name), store.source_of(name)
    if found := store.find(name):
        return found, False
    with _turn(say) as staging:
        if found := store.find(name):
            return found, False
        if isinstance(source, Path):
            model = _own_file(name, source)
        else:
            model = _from_hub(name, source, staging, say)
        _try_loading(source if isinstance(source, Path) else staging / store.WEIGHTS, model)
        model.save(staging / store.RECORD)
        shutil.rmtree(store.place(name), ignore_errors=True)
        staging.rename(store.place(name))
    return model, True


@contextmanager
def _turn(say: Say) -> Iterator[Path]:
    """An empty folder, for one pull at a time. What a killed pull left in it is removed."""
    staging = store.folder() / ".partial"
    staging.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(store.folder() / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Waiting for another pull to end.")
        lock.acquire()
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        lock.release()


def _own_file(name: str, path: Path) -> Pulled:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    size, quantisation = path.stat().st_size, _quantisation(path.name)
    return Pulled(name=name, source=str(path), how="file", quantisation=quantisation, size=size)


def _from_hub(name: str, source: str, staging: Path, say: Say) -> Pulled:
    if name == "local":
        try:
            return _download(name, Repository(f"{store.DEFAULT}-GGUF"), staging, say)
        except RefusedError as refusal:
            say(f"There is no GGUF build to fetch: {refusal}.")
    repository = Repository(source)
    if _builds(repository):
        return _download(name, repository, staging, say)
    try:
        return _convert(name, repository, staging, say)
    except InputError as error:
        raise InputError(f"{source} can't be converted: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{source} can't be converted: a file is malformed ({error})") from None


def _builds(repository: Repository) -> list[str]:
    """Its GGUF files that are a whole model, the most suitable first."""
    whole = re.compile(r"(?!.*mmproj|.*imatrix\.gguf|.*-\d+-of-\d+\.gguf).*\.gguf", re.IGNORECASE)
    rank = {quantisation: place for place, quantisation in enumerate(PREFERRED)}
    return sorted(
        filter(whole.fullmatch, repository.sizes),
        key=lambda file: (rank.get(_quantisation(file), len(rank)), file),
    )


def _quantisation(file: str) -> str:
    named = re.findall(r"(?<![A-Z0-9])(I?Q\d(?:_[A-Z0-9]{1,3})+|B?F16|F32)\b", file.upper())
    return named[-1] if named else "unknown"


def _download(name: str, repository: Repository, staging: Path, say: Say) -> Pulled:
    if not (builds := _builds(repository)):
        raise RefusedError(f"{repository.name} holds no whole GGUF file")
    _check_room({staging: repository.size(builds[0])})
    say(f"Fetching the GGUF build {builds[0]} from {repository.name}.")
    weights = repository.download(builds[0], staging / "download").rename(staging / store.WEIGHTS)
    shutil.rmtree(staging / "download")
    return Pulled(
        name=name,
        source=repository.name,
        revision=repository.revision,
        how="downloaded",
        quantisation=_quantisation(builds[0]),
        size=weights.stat().st_size,
    )


def _convert(name: str, repository: Repository, staging: Path, say: Say) -> Pulled:
    shards = [file for file in repository.sizes if re.fullmatch(r"model[^/]*\.safetensors", file)]
    if not shards:
        raise InputError("it has neither safetensors nor a GGUF build in one file")
    model = read_architecture(repository.settings("config.json"))
    settings = repository.settings("tokenizer_config.json")
    if "chat_template.jinja" in repository.sizes:
        settings["chat_template"] = repository.download("chat_template.jinja").read_text("utf-8")
    vocabulary = read_vocabulary(repository.settings("tokenizer.json"), settings, model.vocab_size)
    size = converted_size(model)
    _check_room({staging: size, Path(HF_HUB_CACHE): sum(map(repository.missing, shards))})
    say(f"Fetching the safetensors of {repository.name}, to convert them.")
    paths = [repository.download(shard) for shard in shards]
    with Bar(desc="Converting", total=size) as bar:
        convert(model, vocabulary, paths, staging / store.WEIGHTS, bar.update)
    return Pulled(
        name=name,
        source=repository.name,
        revision=repository.revision,
        how="converted",
        quantisation=mixture(model.hidden_size).name.removeprefix("MOSTLY_"),
        size=(staging / store.WEIGHTS).stat().st_size,
    )


def _check_room(needs: dict[Path, int]) -> None:
    for folder in needs:
        device = folder.stat().st_dev
        need = sum(size for other, size in needs.items() if other.stat().st_dev == device)
        free = shutil.disk_usage(folder).free
        if need and free < need + SPARE_BYTES:
            raise GateError(
                f"{folder}: the model needs {(need + SPARE_BYTES) / 1e9:.2f} GB on this disk, "
                f"and {free / 1e9:.2f} GB are free"
            )


def _try_loading(path: Path, model: Pulled) -> None:
    server = Server(path)
    try:
        server.url()
    except ProviderError as error:
        raise InputError(str(error).replace(str(path), model.source)) from None
    finally:
        server.stop()
