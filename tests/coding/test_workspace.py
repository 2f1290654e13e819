import os
import shutil
import subprocess

import pytest
from gate_samples import committed, fill, git

from coursemake.adapters import git as adapter
from coursemake.adapters.git import repo_digest, workspace
from coursemake.core.errors import InputError

FILES = {"a.py": "1\n", "a/b.txt": "x\r\ny\r\n", 'a-é "q".txt': "2\n", ".gitignore": "*.log\n"}


@pytest.fixture(autouse=True)
def home(program, monkeypatch, tmp_path):
    program("git")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home/config"))


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {
        str(file.relative_to(folder)): (file.read_bytes(), file.stat().st_mode & 0o100)
        for file in files
    }


def test_a_trees_id_is_gits_own(tmp_path):
    repo = fill(tmp_path / "repo", {**FILES, "run.sh": ""})
    (repo / "run.sh").chmod(0o755)
    (repo / "link").symlink_to("./a/")
    committed(repo, {})
    with workspace(repo) as space:
        assert space.start == space.snapshot() == repo_digest(repo) == git(repo, "write-tree")
    assert not space.folder.exists()


def test_the_copy_is_the_working_files_and_the_repository_is_untouched(tmp_path, monkeypatch):
    repo = committed(tmp_path / "repo", {**FILES, "gone.py": "", "kept.tmp": "", "old.pem": ""})
    mark = f"touch {tmp_path}/ran; cat"
    for setting in ("core.fsmonitor", "filter.x.clean", "filter.x.smudge", "diff.external"):
        git(repo, "config", setting, mark)
    fill(tmp_path, {"home/config/git/ignore": "*.tmp\n"})
    fill(repo, {"a.py": "2\n", "new.py": "", "x.log": "", "x.tmp": "", ".env": "", "build/x": ""})
    fill(repo, {".gitattributes": "* text=auto filter=x\n", "env/pyvenv.cfg": "", "env/x.py": ""})
    (repo / "gone.py").unlink()
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    before = contents(repo)
    with workspace(repo, ["build"]) as space:
        names = {*FILES, "kept.tmp", "old.pem", "new.py", ".gitattributes"}
        assert contents(space.folder) == {name: before[name] for name in names}
        fill(space.folder, {"a/b.txt": "z\r\n", "y.tmp": "", "build/y": "", "kept.tmp": "1"})
        assert space.changed(space.start, tree := space.snapshot()) == ["a/b.txt", "kept.tmp"]
        assert b"+z\r\n" in space.patch(tree)
    assert contents(repo) == before and not (tmp_path / "ran").exists()


def shaped(shape, top):
    if shape == "plain":
        return fill(top, FILES)
    if shape == "no commits":
        git(fill(top, FILES), "init", "-q")
        return top
    if shape == "worktree":
        git(committed(top / "main", FILES), "worktree", "add", "-q", "../linked")
        return top / "linked"
    if shape == "submodule":
        inner = committed(top / "inner", {"b.txt": FILES["a/b.txt"], ".gitignore": "*.log"})
        outer = committed(top / "outer", {n: text for n, text in FILES.items() if n != "a/b.txt"})
        git(outer, "submodule", "add", "-q", str(inner), "a")
        return outer
    inside = {f"sub/{name}": text for name, text in FILES.items()}
    if shape == "subfolder":
        inside[".gitignore"] = inside.pop("sub/.gitignore")
    else:
        inside[".gitignore"] = "sub/\n"
    return committed(top, {**inside, "other.py": ""}) / "sub"


@pytest.mark.parametrize(
    "shape", ["plain", "no commits", "worktree", "submodule", "subfolder", "ignored subfolder"]
)
@pytest.mark.parametrize("binary", [False, True])
def test_the_patch_applies_from_the_repositorys_folder(tmp_path, shape, binary):
    repo = shaped(shape, tmp_path / "top")
    fill(repo, {"a/old.log": ""})
    with workspace(repo) as space:
        assert set(space.names(space.start)) - {".gitmodules", "a/.gitignore", ".gitignore"} == (
            FILES.keys() - {".gitignore"}
        )
        fill(space.folder, {"a/b.txt": "x\r\nindex z", "new/c d.py": "3\n", "new.log": ""})
        (space.folder / 'a-é "q".txt').unlink()
        if binary:
            fill(space.folder, {"data.bin": bytes(range(256)), "empty": ""})
            (space.folder / "a.py").chmod(0o755)
        tree = space.snapshot()
        assert "new.log" not in space.names(tree) and "new/c d.py" in space.names(tree)
        git(repo, "apply", given=space.patch(tree))
        assert repo_digest(repo) == tree


def test_nothing_that_a_command_writes_hides_a_change_or_leads_outside(tmp_path):
    outside = fill(tmp_path / "outside", {"b.txt": "private"})
    with workspace(fill(tmp_path / "repo", FILES)) as space:
        script = f"""echo '*' > .gitignore; echo '* -diff' > .gitattributes; git init -q .
            git init -q nested; echo 1 > nested/x.py; mkdir locked; echo 1 > locked/x.py
            chmod 000 locked/x.py locked; rm -r a a.py; ln -s {outside} a; mkfifo a.py
            truncate -s 100G huge; mkdir __pycache__; touch __pycache__/a.pyc x.log ':(top)x.log'
            mkdir -p {"d/" * 1500}"""
        subprocess.run(["sh", "-ec", script], cwd=space.folder, check=True)
        tree = space.snapshot()
        deep = "/".join("d" * 61)
        seen = [".gitattributes", ".gitignore", "a", "a.py", "a/b.txt", deep, "huge"]
        assert space.changed(space.start, tree) == [*seen, "locked/x.py", "nested/x.py"]
        assert space.unfit(tree) == ["a", deep, "huge"]
        with space.copy(tree) as clean:
            assert not {".git", "__pycache__", "x.log"} & {one.name for one in clean.iterdir()}
        space.restore(space.start, ["a/b.txt"])
        space.restore(space.start, space.changed(space.start, space.snapshot()))
        assert space.snapshot() == space.start
    assert contents(outside) == {"b.txt": (b"private", 0)} and not space.folder.exists()


def test_what_cannot_be_copied_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no such folder"):
        repo_digest(tmp_path / "absent")
    os.truncate(fill(tmp_path, {"film.mp4": ""}) / "film.mp4", 51 << 20)
    with pytest.raises(InputError, match=r"film\.mp4: it is over 50 MB"):
        repo_digest(tmp_path)
    monkeypatch.setattr(adapter, "MAX_FILES", 2)
    with pytest.raises(InputError, match="over 2 files"):
        repo_digest(fill(tmp_path / "many", FILES))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(InputError, match="`git` is not installed"):
        repo_digest(tmp_path)
