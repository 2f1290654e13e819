"""The arithmetic of window and away time, with no server."""

import json
import random
from datetime import datetime, timedelta, timezone

import httpx
import pytest

from coursemake.adapters.services import activitywatch_api
from coursemake.adapters.services.activitywatch import Activity
from coursemake.adapters.services.activitywatch_screen import Machine, screen
from coursemake.adapters.services.activitywatch_signals import signals
from coursemake.adapters.services.activitywatch_spans import Span, timeline, without
from coursemake.adapters.services.http import Answer
from coursemake.core.coaching import ServiceError, Window

NOW = datetime(2026, 3, 10, 14, 0, tzinfo=timezone(timedelta(hours=9)))
DAY = 24 * 60


def span(start, end, name, title="a title", now=NOW):
    """From one number of minutes ago to another."""
    return Span(now.timestamp() - start * 60, now.timestamp() - end * 60, name, title)


def there(start, end=0, now=NOW):
    return span(start, end, "not-afk", "", now)


def away(start, end=0):
    return span(start, end, "afk", "")


def hopping(start, end, count, app=lambda n: ("Code", "firefox")[n % 2], title=lambda n: "page"):
    each = (start - end) / count
    return [span(start - n * each, start - (n + 1) * each, app(n), title(n)) for n in range(count)]


def told(windows=(), statuses=(), *others, now=NOW, titles=False):
    seen = screen([Machine(windows, statuses), *others], now.timestamp())
    found = signals(seen, now, lambda: seen.windows, titles=titles)
    return {one.name or one.ref.split("/")[0]: one for one in found}


def test_each_second_belongs_to_the_latest_event_that_covers_it_unless_away():
    chance = random.Random(0)
    for _ in range(50):
        starts = chance.sample(range(0, 2000, 20), 12)
        events = [Span(t, t + chance.randrange(0, 400, 20), str(t)) for t in starts]
        found = without(timeline(events[:9]), timeline(events[9:]))
        for time in range(10, 2400, 20):
            over = [one for one in events if one.start < time < one.end]
            held = [max(over).name] if over and {*over}.isdisjoint(events[9:]) else []
            assert [one.name for one in found if one.start < time < one.end] == held


def test_heartbeats_of_no_length_last_until_the_next():
    beats = [span(m / 12, m / 12, "Code") for m in range(240, -1, -1)]
    assert told(beats)["Code"].value == 20


@pytest.mark.parametrize(
    ("usual", "count", "is_spike"),
    [(4, 19, False), (4, 20, True), (40, 60, False), (40, 85, True), (0, 29, False), (0, 30, True)],
)
def test_a_spike_is_twice_the_usual_rate_and_over_a_floor(usual, count, is_spike):
    earlier = hopping(DAY + 300, DAY, usual * 10) if usual else []
    one = told([*earlier, *hopping(29, 0, count + 1)])["switching"]
    assert (one.value, bool(one.concern)) == (count, is_spike)
    assert (f"a usual {usual}" in one.text) == bool(usual and count >= 20)


@pytest.mark.parametrize(
    "windows",
    [
        hopping(30, 0, 600, lambda n: "firefox", lambda n: f"Timer {n}"),
        hopping(30, 0, 600, lambda n: f"Timer {n}", lambda n: f"Timer {n}"),
        hopping(30, 0, 600, lambda n: f"12:{n} - Clock", lambda n: ""),
        [span(30, 0, "Code"), *(span(m / 2, m / 2 - 1 / 60, "switcher") for m in range(1, 59))],
    ],
    ids=["a clock in the title", "the title as the app", "only as the app", "passing through"],
)
def test_what_only_looks_like_switching_is_none(windows):
    assert told(windows)["switching"].value == 0


def test_nothing_counts_while_away():
    found = told([span(100, 40, "Code"), *hopping(40, 0, 200)], [there(100, 40), away(40, 0.2)])
    assert {name: one.value for name, one in found.items()} == {
        "away": 40, "screen": 60, "Code": 60,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("statuses", "stretch"),
    [
        ([there(200, 100), away(100, 96), there(96, 2)], 200),
        ([there(200, 50), away(50, 45), there(45)], 45),
        ([there(200, 80), there(30)], 30),
    ],
    ids=["a short pause", "a break", "asleep"],
)
def test_a_stretch_runs_from_the_last_break(statuses, stretch):
    one = told([], statuses)["stretch"]
    assert (one.value, bool(one.concern)) == (stretch, stretch >= 90)


def test_silent_or_missing_watchers_are_said_and_raise_no_concern():
    assert {*told([span(300, 0, "Code")])} == {"unwatched", "switching", "Code"}
    stopped = told([span(300, 60, "Code")], [there(300, 60)])
    assert {*stopped} == {"silent", "screen", "Code"}


def test_being_away_from_one_machine_takes_nothing_from_another():
    laptop = Machine([span(70, 0, "Anki")], [there(70)])
    found = told([span(120, 0, "Code")], [there(120, 60), away(60)], laptop, laptop)
    assert [found[name].value for name in ("stretch", "Code", "Anki")] == [120, 50, 70]
    assert "away" not in found


def test_a_late_night_is_a_concern_while_it_lasts():
    night = NOW.replace(hour=1)
    statuses = [there(180, now=night)]
    late, after = told([], statuses, now=night), told([], statuses)["night"]
    assert (late["night"].value, late["night"].concern) == (120, "late night at the screen")
    assert late["screen"].value == 60
    assert (after.ref, after.concern) == ("night/2026-03-09", "")


def test_today_is_set_against_the_same_hours_of_days_at_the_screen():
    days = [there(back * DAY + 120, back * DAY - 300) for back in (1, 2, 5)]
    text = told([], [*days, there(240)])["screen"].text
    assert "about 4 hours today, against about 2 hours by this time" in text
    assert "against" not in told([], [*days[:2], there(240)])["screen"].text


@pytest.mark.parametrize(
    ("app", "title", "name"),
    [
        ("Google Chrome", "Biopsy", "Google Chrome"),
        ("org.gnome.Evince", "Biopsy", "org.gnome.Evince"),
        ("gimp-2.10", "Biopsy", "gimp-2.10"),
        ("微信", "Biopsy", "微信"),
        (r"C:\Users\Biopsy\chrome.exe", "Biopsy", "chrome.exe"),
        ("/home/biopsy/bin/zed", "Biopsy", "zed"),
        ("/home/me/biopsy", "viewer", ""),
        ("biopsy.pdf", "viewer", ""),
        ("Biopsy results - Mail", "", ""),
        ("Biopsy results", "", ""),
        ("Biopsy", "Biopsy", ""),
        ("", "Biopsy", ""),
    ],
)
def test_a_title_or_a_path_is_in_no_signal(app, title, name):
    found = told([span(20, 0, app, title)])
    assert found[name or "app"].value == 20
    assert "biopsy" not in repr(found).lower()
    assert title in told([span(20, 0, app, title)], titles=True)[name or "app"].text


def served(monkeypatch, listing, status=200):
    asked = []

    def request(name, method, url, **_):
        asked.append(url.rpartition("/buckets/")[2])
        body = json.dumps([] if asked[-1] else listing).encode()
        return Answer(name, status, httpx.Headers(), body)

    monkeypatch.setattr(activitywatch_api, "request", request)
    return asked


def test_stale_buckets_are_known_in_the_rust_servers_listing(monkeypatch):
    shape = {"type": "currentwindow", "client": "c", "hostname": "h", "last_updated": None}
    ends = {"new/one": NOW.isoformat(), "old": "2020-01-01T00:00:00.123456789Z"}
    asked = served(
        monkeypatch, {id: shape | {"id": id, "metadata": {"end": end}} for id, end in ends.items()}
    )
    assert Activity("http://unused").active(NOW) is None
    assert asked == ["", "new%2Fone/events"]


@pytest.mark.parametrize(("status", "cause"), [(200, "is not ActivityWatch"), (500, "status 500")])
def test_another_program_at_the_address_is_an_error(monkeypatch, status, cause):
    served(monkeypatch, {"hello": "world"}, status)
    with pytest.raises(ServiceError, match=cause):
        Activity("http://unused").read(Window(NOW - timedelta(days=1), NOW))
