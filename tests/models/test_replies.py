import pytest
from courses import tree

from coursemake.adapters.cli_models import Claude
from coursemake.adapters.replies import Recorded
from coursemake.adapters.scripted import Scripted, calling
from coursemake.core.errors import InputError
from coursemake.core.model import Message, ProviderError, Request, Usage
from coursemake.workflow.models import choose

ASK = Request(messages=(Message(role="user", text="Hi"),), reply_tokens=9, address="a")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "replies"


def named(name, *replies, effort=""):
    model = Scripted(replies)
    model.name, model.effort = name, effort
    return model


def test_a_replay_is_the_reply_and_needs_no_key_or_download(folder, tmp_path):
    said = calling("read_file", path="é").replace(thinking=({"signature": "s"},), cut=True)
    said = said.replace(usage=Usage(input_tokens=5, cost=0.0))
    for name in ("anthropic/x", "local", "claude-cli"):
        assert Recorded(named(name, said), folder)(ASK, 1) == said
        replayed = Recorded(choose(tmp_path, "coder", name), folder)(ASK, 1)
        assert replayed == said.replace(recorded=True)


def test_each_model_effort_address_and_shape_has_its_own_reply(folder):
    cases = [
        ("m", "", ASK), ("n", "", ASK), ("m", "low", ASK),
        ("m", "", ASK.replace(address="../b")), ("m", "", ASK.replace(shape={})),
    ]  # fmt: skip
    for again in (False, True):
        for number, (name, effort, request) in enumerate(cases):
            reply = Recorded(named(name, str(number), effort=effort), folder)(request, 1)
            assert (reply.text, reply.recorded) == (str(number), again)


def test_a_key_is_hidden_in_the_file_and_in_the_first_reply_alike(folder, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "a-secret-value")
    model = Recorded(Scripted([calling("run", argv=["a-secret-value"])]), folder)
    assert model(ASK, 1).calls == model(ASK, 1).calls
    assert "a-secret-value" not in str(tree(folder))


def test_a_miss_without_the_means_to_ask_says_both(folder):
    with pytest.raises(ProviderError, match=r"no recorded reply.*not on PATH"):
        Recorded(Claude("claude-cli"), folder)(ASK, 1)
    with pytest.raises(ProviderError) as raised:
        Recorded(Scripted([ProviderError("busy", passing=True, wait=2)]), folder)(ASK, 1)
    assert (raised.value.passing, raised.value.wait, folder.exists()) == (True, 2, False)


def test_new_replies_replace_old_ones_only_when_kept(folder):
    Recorded(Scripted(["old"]), folder)(ASK, 1)
    fresh, replay = (
        Recorded(Scripted(["new"]), folder, replay=False),
        Recorded(Scripted([]), folder),
    )
    assert (fresh(ASK, 1).text, replay(ASK, 1).text) == ("new", "old")
    fresh.keep()
    assert replay(ASK, 1).text == "new"


def test_of_two_jobs_that_ask_the_same_the_first_reply_stands(folder):
    def overtaken():
        Recorded(Scripted(["first"]), folder)(ASK, 1)
        yield "second"

    assert Recorded(Scripted(overtaken()), folder)(ASK, 1).text == "first"


def test_a_file_saved_on_windows_is_read(folder):
    model = Recorded(Scripted(["a\r\nb\n"]), folder)
    model(ASK, 1)
    [path] = folder.glob("*/*.json")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert model(ASK, 1).text == "a\r\nb\n"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b"{", b"<<<<<<< HEAD\n{", "damaged.*line 1"),
        (b'"text"', b'"txt"', "damaged.*txt"),
        (b"Hello", b"\xff", "not UTF-8"),
        (b'"format": 1', b'"format": 2', "newer Coursemake"),
        (b'"address": "', b'"address": "0', "another request"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(folder, old, new, words):
    model = Recorded(Scripted(["Hello", "never"]), folder)
    model(ASK, 1)
    [path] = folder.glob("*/*.json")
    path.write_bytes(damaged := path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=f"^replies/../{path.name}.*{words}"):
        model(ASK, 1)
    assert path.read_bytes() == damaged
