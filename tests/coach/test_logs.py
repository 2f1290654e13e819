"""Home-made logs: a JSONL file, a SQLite query and a JSON URL."""

import json
import sqlite3
import threading
from contextlib import closing
from datetime import datetime, timedelta, timezone
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from coaching import Clock, course, opened

from coursemake.adapters.services import logs_sources, logs_times
from coursemake.coach.log_settings import Log
from coursemake.core.coaching import ServiceError, Window
from coursemake.core.errors import InputError
from coursemake.workflow.coach_logs import collector
from coursemake.workflow.coach_settings import read as settings

ZONE = timezone(timedelta(hours=2))
NOW = datetime(2026, 3, 10, 14, 0, tzinfo=ZONE)
ROWS = [
    {"date": "2026-03-01", "mood": 5, "note": "a walk"},
    {"date": "2026-03-07", "mood": 4, "note": None},
    {"date": "2026-03-09", "mood": 3, "note": "tired"},
    {"date": "2026-03-10", "mood": 2, "note": "slept badly"},
]
TOLD = [
    "Today: mood 2 (low); slept badly",
    "The last 7 days: 3 entries, mood 3 on average. The 7 days before: 1 entry, mood 5 on average.",
    "Yesterday: mood 3; tired",
    "3 days ago: mood 4",
]


def read(root, name="mood", **log):
    return collector(root, name, Log(**log)).read(Window(NOW - timedelta(days=1), NOW))


def texts(signals):
    return [one.text for one in signals]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def jsonl(tmp_path):
    def given(rows, name="mood", **log):
        text = rows if isinstance(rows, str) else lines(rows)
        (tmp_path / "log.jsonl").write_bytes(text.encode())
        return read(tmp_path, name, jsonl="log.jsonl", **log)

    return given


def database(path, journal="memory"):
    made = sqlite3.connect(path, isolation_level=None)
    made.executescript(f"PRAGMA journal_mode={journal}; PRAGMA synchronous=off")
    made.execute("CREATE TABLE moods (id INTEGER PRIMARY KEY, date, mood, note)")
    made.executemany("INSERT INTO moods VALUES (NULL, :date, :mood, :note)", ROWS)
    return made


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            made.heard.append(dict(self.headers))
            self.send_response(made.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(made.body).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as made:
        made.status, made.body, made.heard = 200, ROWS, []
        made.url = f"http://127.0.0.1:{made.server_port}/log?limit=50"
        threading.Thread(target=made.serve_forever, args=[0.005]).start()
        yield made
        made.shutdown()


def test_the_three_sources_give_the_same_signals(tmp_path, jsonl, server):
    database(tmp_path / "m.db").close()
    signals = jsonl(ROWS, low=2)
    assert texts(signals) == TOLD
    assert [one.concern for one in signals] == ["low mood", "", "", ""]
    assert read(tmp_path, sqlite="m.db", query="SELECT * FROM moods;", low=2) == signals
    assert read(tmp_path, url=server.url, low=2) == signals == jsonl(ROWS[::-1], low=2)


def test_a_log_reaches_the_brief_and_one_that_is_down_is_told(tmp_path):
    logs = {"My mood": {"jsonl": "m.jsonl", "low": 2}, "work": {"sqlite": "no.db", "query": "x"}}
    (course(tmp_path, collectors={"logs": logs}) / "m.jsonl").write_text(lines(ROWS))
    coach = opened(tmp_path, Clock(NOW))
    situation = coach.situation("off_screen")
    assert f'my_mood: "{TOLD[0]}"' in coach.brief(situation).messages[1].text
    assert situation.signals[0].concern == "low my mood"
    assert "work is left out: there is no file no.db" in situation.notices
    assert not (tmp_path / "no.db").exists()


def test_times_as_they_are_stored():
    def at(text, **how):
        return logs_times.moment(text, ZONE, **{"is_day_first": True, "is_utc": False} | how)

    for text in (
        "2026-03-10T14:00:00", "2026-03-10 12:00:00.000000000Z", "2026-03-10T07:00-05:00",
        "1773144000", "1773144000000", "1773144000000000.0", "2461110.0", "46091.58333333",
        "20260310T120000Z", "20260310140000", "202603101400", "2026/3/10 14:00",
        "10.03.2026 14:00", "March 10th, 2026 at 2pm", "Tue, 10 Mar 2026 12:00:00 GMT",
        "Tue Mar 10 2026 13:00:00 GMT+0100 (Central European Time)", "2026年3月10日 14:00",
    ):  # fmt: skip
        assert at(text) == NOW, text
    assert at("3/10/26 2:00 PM", is_day_first=False) == at("2026-03-10 12:00", is_utc=True) == NOW
    for text in ("2026-03-10", "20260310", "10 Mar 2026", "46091", "2026-3-10"):
        assert f"{at(text, is_utc=True):%F %R}" == "2026-03-10 23:59", text


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ('{"date": "03/04/2026"}', "the time '03/04/2026' may have the day or the month first"),
        ('{"date": "10 March"}', "the time '10 March' lacks the year"),
        ('{"date": "2026-03-10 9:00 IST"}', "names a zone"),
        ('{"date": "2026-02-30"}', "can't be read"),
        ('{"date": "0001-01-01T00:00+09:00"}', "can't be read"),
        ('{"date": 794844000}', "is no date"),
        ('{"mood": 3}', "this row has no time"),
        ('{"date": "2026-03-10", "mood": "1,234"}', "the value '1,234' may have a decimal comma"),
        ('{"date": "2026-03-10", "mood": 1e999}', "is not a plain number"),
        ('{"date": "2026-03-10", "mood": "so-so"}', "the value 'so-so' is not a plain number"),
        ('{"date": "2026-03-10", ', "this is not JSON"),
        ("[" * 5000, "this is not JSON"),
        ("7", "this is not an object"),
    ],
    ids=lambda given: given[:30],
)
def test_a_bad_row_is_told_with_its_line(jsonl, row, told):
    with pytest.raises(ServiceError, match=f"^log.jsonl:6: .*{told}"):
        jsonl(f"{lines(ROWS)}\n{row}\n")


def test_the_order_of_day_and_month_comes_from_other_rows_or_the_settings(jsonl):
    rows = [{"day": "09/03/2026", "score": "3,5"}]
    assert jsonl(rows, dates="day-first")[0].text == "Yesterday: score 3.5"
    assert jsonl([{"day": "25/02/2026"}, *rows])[0].text == "Yesterday: score 3.5"
    assert texts(jsonl(rows, dates="month-first")) == [
        "It has no entry yet. Left out, as dated after today: 1."
    ]
    with pytest.raises(ServiceError, match=r":2: .* does not have the day first"):
        jsonl([{"day": "25/02/2026"}, {"day": "02/26/2026"}])


@pytest.mark.parametrize(
    ("row", "log", "told"),
    [
        ({"createdAt": 1773144000, "data": {"Mood": "7/10"}, "secret": "x"}, {}, "Mood 7"),
        ({"fecha": "2026-03-10", "user_id": 4, "ánimo": 3}, {}, "ánimo 3"),
        ({"date": "2026-03-10", "mood": "good", "note": "a\n\ud800"}, {}, "good; a ?"),
        ({"date": "2026-03-10", "a": 1, "b": 2}, {}, "an entry"),
        ({"d": "10 Mar 2026", "a": 1, "b": 0, "c": ["x", "y"]},
         {"time": "d", "value": "b", "text": "c"}, "b 0; x, y"),
        (ROWS[-1], {"text": []}, "mood 2"),
    ],
)  # fmt: skip
def test_fields_are_found_or_named(jsonl, row, log, told):
    assert jsonl([row], **log)[0].text == f"Today: {told}"


def test_a_field_that_is_not_there_is_told(jsonl):
    with pytest.raises(ServiceError, match=r"no row has a field `mod`.* date, mood, note"):
        jsonl(ROWS, value="mod")
    with pytest.raises(ServiceError, match="Name it in `value`"):
        jsonl([{"date": "2026-03-10", "a": 1, "b": 2}], low=1)
    with pytest.raises(ServiceError, match="Name it in `time`"):
        jsonl([{"a": 1}])


def test_only_the_latest_value_of_the_last_day_is_a_concern(jsonl):
    def concerns(*rows):
        given = [{"date": "2026-03-09", "time": time, "mood": mood} for time, mood in rows]
        return [one.concern for one in jsonl(given, low=2, high=9) if one.concern]

    assert concerns(("15:00", 9)) == ["high mood"]
    assert concerns(("15:00", 1), *[(f"2{n}:00", None) for n in range(4)]) == ["low mood"]
    assert concerns(("13:00", 1)) == concerns(("8pm", 5), ("15:00", 1)) == []
    assert texts(jsonl([{"date": "2025-01-02", "mood": 1}], low=2)) == [
        "No entry since 2025-01-02."
    ]


def test_a_days_values_may_add_up(jsonl):
    days = (("08", 50), ("09", 10), ("09", 5), ("10", 1))
    rows = [{"day": f"2026-03-{day}", "minutes": minutes} for day, minutes in days]
    signals = jsonl(rows, "work", sum=True, low=20)
    assert [(one.text, one.concern) for one in signals[:2]] == [
        ("Yesterday in all: minutes 15 (low)", "low work"),
        ("Today in all: minutes 1", ""),
    ]
    assert "4 entries, minutes 66 in all" in signals[3].text


def test_half_a_last_line_waits_and_a_whole_one_counts(jsonl):
    assert texts(jsonl(lines(ROWS) + '{"date": "2026-03-10", "mo', low=2)) == TOLD
    assert texts(jsonl("\ufeff" + lines(ROWS).replace("\n", "\r\n").strip(), low=2)) == TOLD


def test_a_long_file_is_read_where_its_latest_rows_are(jsonl, monkeypatch):
    monkeypatch.setattr(logs_sources, "PART", 500)
    old = [{"date": f"{year}-01-01", "mood": 1} for year in range(1950, 2020)]
    assert texts(jsonl("never read\n" + lines(old + ROWS), low=2)) == TOLD
    assert texts(jsonl((old + ROWS)[::-1], low=2)) == TOLD
    assert "too many entries for a trend" in jsonl(ROWS[-1:] * 50)[1].text
    with pytest.raises(ServiceError, match=r"^log\.jsonl:71: "):
        jsonl(lines(old) + "oops\n" + lines(ROWS))
    with pytest.raises(ServiceError, match="a line of over 500 bytes"):
        jsonl([{"note": "x" * 600}])


def test_a_query_can_only_read(tmp_path):
    database(tmp_path / "m.db").close()
    before = (tmp_path / "m.db").read_bytes()
    for query in (
        "DELETE FROM moods RETURNING *", "UPDATE moods SET mood = 1", "DROP TABLE moods",
        "WITH a AS (SELECT 1) INSERT INTO moods (mood) SELECT * FROM a", "CREATE TEMP TABLE t (a)",
        f"ATTACH '{tmp_path}/new.db' AS new", f"VACUUM INTO '{tmp_path}/copy.db'", "BEGIN",
        "PRAGMA journal_mode=wal", "SELECT * FROM pragma_database_list", "-- nothing",
        "SELECT 1; DELETE FROM moods", "SELECT load_extension('none')",
        "UPDATE sqlite_master SET sql = ''",
    ):  # fmt: skip
        with pytest.raises(ServiceError, match=r"only read|one statement|not auth|not be modif"):
            read(tmp_path, sqlite="m.db", query=query)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
    query = "SELECT date, value FROM moods, json_each('[7]')"
    assert read(tmp_path, sqlite="m.db", query=query)[0].text == "Today: value 7"
    with closing(database(tmp_path / "f.db")) as made:
        made.execute("CREATE VIRTUAL TABLE f USING fts5(date, note)")
        made.execute("INSERT INTO f SELECT date, note FROM moods")
    assert read(tmp_path, sqlite="f.db", query="SELECT * FROM f('slept')")[0].text.endswith("badly")


def test_a_query_is_held_to_its_limits(tmp_path, monkeypatch):
    database(tmp_path / "m.db").close()
    monkeypatch.setattr(logs_sources, "MOST_ROWS", 10)
    endless = "WITH RECURSIVE n(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM n) SELECT {} FROM n"
    for query, told in (
        (endless.format("a"), "over 10 rows"),
        ("SELECT zeroblob(900000000)", "too big"),
        ("SELECT * FROM mod", "no such table: mod"),
        ("SELECT note AS date FROM moods", "row 1 of the query: the time 'a walk'"),
    ):
        with pytest.raises(ServiceError, match=f"^m.db.*{told}"):
            read(tmp_path, sqlite="m.db", query=query)
    monkeypatch.setattr(logs_sources, "SECONDS", 0.01)
    with pytest.raises(ServiceError, match="the query took over"):
        read(tmp_path, sqlite="m.db", query=endless.format("max(a)"))


def test_a_database_with_an_odd_name_is_read_while_it_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    name = "my mood?mode=rwc#%41 é.db"
    with closing(database(tmp_path / name, "wal")) as writer:
        writer.executescript("BEGIN; DELETE FROM moods")
        signals = read(tmp_path / "course", sqlite=f"~/{name}", query="SELECT * FROM moods", low=2)
    assert texts(signals) == TOLD


def test_a_file_of_keys_is_not_read(tmp_path):
    (tmp_path / "credentials.json").write_text(lines(ROWS))
    (tmp_path / "m.jsonl").symlink_to("credentials.json")
    with pytest.raises(ServiceError, match="a place for keys"):
        read(tmp_path, jsonl="m.jsonl")


def test_rows_are_found_in_an_answer(tmp_path, server):
    by_day = {row["date"]: {"mood": row["mood"], "note": row["note"]} for row in ROWS}
    for server.body in ({"errors": [], "data": {"entries": ROWS}}, by_day, {"days": by_day}):
        assert texts(read(tmp_path, url=server.url, low=2)) == TOLD
    server.body = ROWS[-1] | {"tags": []}
    assert read(tmp_path, url=server.url, low=2)[0].text == TOLD[0]
    server.body = {"old": ROWS[:1], "new": {"rows": ROWS}}
    assert texts(read(tmp_path, url=server.url, low=2, rows="new.rows")) == TOLD
    with pytest.raises(ServiceError, match=r"set `rows` to one of the answer's old, new\.rows"):
        read(tmp_path, url=server.url)


def test_only_the_logs_own_token_is_sent_and_to_its_own_address(tmp_path, server, monkeypatch):
    monkeypatch.setenv("MARVIN_API_TOKEN", "another-key")
    server.status = 401
    with pytest.raises(ServiceError, match="Put its token in COURSEMAKE_LOG_MARVIN_API_TOKEN"):
        read(tmp_path, "marvin_api", url=server.url)
    assert "another-key" not in str(server.heard)
    monkeypatch.setenv("COURSEMAKE_LOG_MOOD_TOKEN", "own-key\n")
    server.status = 302
    for header in (None, "X-Key"):
        with pytest.raises(ServiceError, match="leads on to another"):
            read(tmp_path, url=server.url, header=header)
    sent = [(one.get("Authorization"), one.get("X-Key")) for one in server.heard]
    assert sent == [(None, None), ("Bearer own-key", None), (None, "own-key")]


@pytest.mark.parametrize(
    ("log", "told"),
    [
        ("m: {low: 2}", "give one of"),
        ("m: {sqlite: a.db}", "give a `query`"),
        ("m: {jsonl: a, query: b}", "goes only with `sqlite`"),
        ("m: {jsonl: a, low: 5, high: 2}", "less than"),
        ("m: {url: 'http://me:pw@127.0.0.1:9/'}", "with no password"),
        ("m: {url: 'http://127.0.0.1:9/', token: HOME}", "token"),
        ("a=b: {jsonl: a}", "a log's name"),
    ],
)
def test_bad_settings_are_told_with_their_line(log, told):
    with pytest.raises(InputError, match=f"^course.yaml:[34]: .*{told}"):
        settings(f"coach:\n  collectors:\n    logs:\n      {log}\n")
