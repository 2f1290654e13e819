"""A record that can't be trusted is reported with its path, and left as it is."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from courses import Folder, tree
from tutoring import Talk, tutor_in

from coursemake.tutor.database import RecordError
from coursemake.tutor.record import FILE, Record

PAGE = 4096
ONE = ("--learner", "learner one")
COMMANDS = (
    ("progress", *ONE),
    ("progress", "--class"),
    ("progress", "--export", "-", *ONE),
    ("progress", "--erase", "--yes", *ONE),
    ("feedback", "up", *ONE),
)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a record, and of a log of one more write that a killed host left beside it."""
    tutor = tutor_in(tmp_path_factory.mktemp("sound"))
    Talk(tutor, "learn", "slope").play(most=5)
    tutor.record.database.close()
    path, record = tutor.root / FILE, Record(tutor.root)
    with closing(record.database):
        record.learner("learner two")
        return path.read_bytes(), log(path).read_bytes()


@pytest.fixture
def course(tmp_path, sound):
    return Folder(tmp_path, {FILE: sound[0]})


def log(path):
    return path.with_name(f"{path.name}-wal")


def run(path, script):
    with closing(sqlite3.connect(path)) as link:
        link.executescript(script)


def edited(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def sql(script):
    return lambda path: run(path, script)


def replaced(make):
    def damage(path):
        path.unlink()
        make(path)

    return damage


def lose_an_index_entry(path):
    with closing(sqlite3.connect(path)) as link:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'responses_of'"
        end = link.execute(query).fetchone()[0] * PAGE
    data = path.read_bytes()
    page = data[end - PAGE : end].replace(b"slope", b"slopf", 1)
    path.write_bytes(data[: end - PAGE] + page + data[end:])


def kept(course):
    """All of state/, but for SQLite's shared memory and an empty log, which hold no data."""
    found = tree(course / "state")
    return {
        name: data
        for name, data in found.items()
        if not (name.endswith("-shm") or (name.endswith("-wal") and not data))
    }


DAMAGE = {
    "empty": (edited(lambda data: b""), "it is empty"),
    "one byte": (edited(lambda data: data[:1]), "damaged"),
    "half a header": (edited(lambda data: data[:50]), "damaged"),
    "one page": (edited(lambda data: data[:PAGE]), "damaged"),
    "no last page": (edited(lambda data: data[:-PAGE]), "damaged"),
    "no last byte": (edited(lambda data: data[:-1]), "cut short"),
    "garbage": (edited(lambda data: bytes(range(256)) * 64), "not a database"),
    "a blank page": (edited(lambda d: d[: PAGE * 3] + bytes(PAGE) + d[PAGE * 4 :]), "damaged"),
    "an index": (lose_an_index_entry, "responses_of"),
    "the tables": (edited(lambda data: data.replace(b"CREATE", b"CR\xff\xfeTE")), "damaged"),
    "a response": (sql("UPDATE responses SET response = '{\"at' WHERE id = 2"), "row 2 of resp"),
    "a turn": (sql("UPDATE turns SET turn = '{' WHERE number = 1"), "of turns"),
    "a state": (sql("UPDATE conversations SET state = ''"), "of conversations"),
    "a name": (sql("UPDATE learners SET name = CAST(x'ff' AS TEXT)"), "not UTF-8"),
    "another program's": (replaced(sql("CREATE TABLE songs (name)")), "not a learner record"),
    "a folder": (replaced(lambda path: path.mkdir()), "not a file"),
    "a dead link": (replaced(lambda path: path.symlink_to("gone")), "links to nothing"),
    "only a log": (replaced(lambda path: log(path).write_bytes(b"frames")), "only its -wal"),
    "read-only": (lambda path: path.chmod(0o444), "read-only"),
    "newer": (sql("PRAGMA user_version = 999; DROP TABLE turns"), "a newer Coursemake"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_every_command_reports_it_and_leaves_it(course, name):
    damage, cause = DAMAGE[name]
    damage(course / FILE)
    before = kept(course)
    for command in COMMANDS if name in ("empty", "a response", "only a log") else COMMANDS[3:4]:
        done = course.run(*command, "--json")
        assert done.code == 2
        assert done.json["error"].startswith(f"{course / FILE}: ")
        assert cause in done.err
        assert kept(course) == before


def test_the_same_commands_work_on_the_sound_record(course):
    assert [course.run(*COMMANDS[n]).code for n in (0, 1, 2, 4, 3)] == [0] * 5


def test_a_log_is_not_copied_into_a_damaged_file(course, sound):
    DAMAGE["an index"][0](course / FILE)
    log(course / FILE).write_bytes(sound[1])
    before = kept(course)
    with pytest.raises(RecordError, match="damaged"):
        Record(course.root)
    assert kept(course) == before


def test_a_log_beside_a_sound_file_is_read(course, sound):
    log(course / FILE).write_bytes(sound[1])
    assert course.run("progress", "--learner", "learner two").code == 0


@pytest.mark.parametrize(
    "change",
    [
        """UPDATE responses SET response = '{"at": "secret"}' WHERE id = 1""",
        "INSERT INTO feedback SELECT 1, id, joined, 'secret', '', '', '' FROM learners",
    ],
)
def test_a_row_of_the_wrong_shape_is_damage_and_its_learner_can_be_erased(course, change):
    run(course / FILE, change)
    before = kept(course)
    for command in COMMANDS[:3]:
        done = course.run(*command)
        assert done.code == 2
        assert done.err.startswith(f"{course / FILE}: the learner record is damaged")
        assert "secret" not in done.err
    assert kept(course) == before
    assert [course.run(*COMMANDS[n]).code for n in (3, 1)] == [0, 0]


def test_a_file_in_place_of_the_folder_is_reported(course):
    shutil.rmtree(course / "state")
    course.write("state", "mine")
    with pytest.raises(RecordError, match="can't be used"):
        Record(course.root)
    assert course.read("state") == "mine"


def test_a_build_does_not_touch_the_record_and_a_lesson_does_not_replace_it(course, sound):
    course.write("topics/tides.md", "# Tides\n\nA **tide** is the rise and fall of the sea.\n")
    course.write(FILE, sound[0][:-PAGE])
    log(course / FILE).write_bytes(sound[1][:100])
    before, changed = tree(course / "state"), (course / FILE).stat().st_ctime_ns
    course.build()
    assert (tree(course / "state"), (course / FILE).stat().st_ctime_ns) == (before, changed)
    done = course.run("learn", "tides", "--model", "none")
    assert (done.code, f"{course / FILE}: the learner record is damaged" in done.err) == (2, True)
    assert kept(course) == before
