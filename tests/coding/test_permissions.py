import pytest
from gate_samples import fill, gate

from coursemake.coding.paths import matches

NAMES = """calc.py queue.py test_calc.py tests/data.json pkg/__init__.py pkg/a_test.py web/a.spec.ts
    src/AppTest.java contest.py latest.py judge.py"""
FILES = dict.fromkeys(NAMES.split(), "") | {".gitignore": "*.log\n"}


@pytest.fixture(scope="module")
def made(tmp_path_factory, program):
    program("git")
    folder = fill(tmp_path_factory.mktemp("repo"), FILES)
    links = {"out": "..", "alias.py": "test_calc.py", "loop": "loop", "notes": ".env", "in": "pkg"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    verify = ("python", "-u", "judge.py", "calc.py")
    with gate(folder, {}, verify, commands=[["python", "-m", "pytest"]]) as made:
        yield made


@pytest.mark.parametrize(
    "path",
    [
        *("", "../x", "pkg/../calc.py", "/repo/calc.py", "~/x", "C:/x", "a\\b", "a\0", "\ud800"),
        *(".git/config", "pkg/.GIT/x", "out/x", ".env", "./.ENV.local", "a/id_rsa", "notes"),
        pytest.param("x" * 5000, id="long"),
    ],
    ids=ascii,
)
def test_paths_that_lead_out_or_to_secrets_are_closed(made, path):
    assert made.may.read(path) and made.may.write(path)


@pytest.mark.parametrize(
    "path",
    """test_calc.py ./TEST_Calc.py tests//data.json pkg/a_test.py web/a.spec.ts src/AppTest.java
    judge.py alias.py in/a_test.py test_calc/__init__.py conftest.py pkg/Conftest.py pytest.ini
    .pytest.toml pkg/tox.ini sitecustomize/__init__.py x.pth calc.pyc x.dist-info/entry_points.txt
    pytest.py _pytest/__init__.py src/json.py tests/random.py math.so .GitHub/workflows/ci.yml
    Setup.py x.log __pycache__/x""".split(),  # noqa: SIM905
)
def test_no_glob_opens_the_tests_or_what_configures_them(made, path):
    assert not made.may.read(path)
    assert made.may.write(path).endswith("You may change: **.")


@pytest.mark.parametrize(
    "path",
    """calc.py ./calc.py queue.py contest.py latest.py pkg/types.py in/new.py test_new.py
    tests/test_new.py .env.example""".split(),  # noqa: SIM905
)
def test_code_and_new_tests_may_be_written(made, path):
    assert made.may.write(path) == ""


@pytest.mark.parametrize(
    ("glob", "inside", "outside"),
    [
        ("*.py", "a.py", "src/a.py"),
        ("src/*", "src/a.py", "src/b/a.py"),
        ("**/*.py", "a.py", "src/a.txt"),
        ("src/**/a.py", "src/b/c/a.py", "lib/a.py"),
        ("src", "src/b/a.py", "src2/a.py"),
        ("./src/", "src/a.py", "lib/src/a.py"),
        ("src\\a.py", "src/a.py", "src/A.py"),
        ("app/[id].js", "app/[id].js", "app/x.js"),
    ],
)
def test_globs(glob, inside, outside):
    assert matches(inside, [glob]) and not matches(outside, [glob])


def test_commands_are_allowed_by_whole_words(made):
    for allowed in ("python -m pytest -x", "pytest", "python3 -u judge.py calc.py"):
        assert made.may.run(allowed.split()) == ""
    for denied in ("", "python", "python -m pytest2", "sh", "python -u judge.py calc.py more"):
        assert "You may run: python -m pytest ...;" in made.may.run(denied.split())


def test_what_a_command_changed_is_held_to_the_same_rules(tmp_path):
    with gate(tmp_path, FILES, write=["*.py"]) as made:
        folder = fill(made.space.folder, {"calc.py": "1", "conftest.py": "", "pkg/x.py": ""})
        (folder / "link.py").symlink_to("calc.py")
        (folder / "test_calc.py").unlink()
        over = made.may.overstepped(made.space.snapshot())
    assert over == ["conftest.py", "link.py", "pkg/x.py", "test_calc.py"]
