from datetime import date

import pytest

from coursemake.coach import frame
from coursemake.coach.frame import dates, folder
from coursemake.coach.settings import Coaching

TODAY = date(2027, 1, 10)
LONG = (
    "This term I want to get through all of the calculus course with\n"
    "Dr. Lee and keep up. I also need to hand in the essay by 3 March. It is\n"
    "at https://example.org/essay?Part=2 if I forget.\n"
)


def written(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def read(root, text, name="goals.md"):
    return frame.read(written(root, {name: text}) / name, TODAY)


def told(found):
    """`Goal > step`, after the part's name unless that is goals."""
    return [
        f"[{one.part}] " * (one.part != "goals") + f"{one.under} > " * bool(one.under) + one.text
        for one in found.entries
    ]


# fmt: off
SHAPES = {
    "• Run\n– Swim\n-Row\n3) Ski\n4、跑步": ["Run", "Swim", "Row", "Ski", "跑步"],
    "- [x] Run\n  - shoes\n- [ ] Swim\n- [-] Row\n- Ski ✅ 2027-01-02\n- Hop (done)": ["Swim"],
    "[ ] Run\n[X] Swim\n☑ Row\n☐ Ski": ["Run", "Ski"],
    "- ~~Run a 5k~~ gave up\n- ~~Run 5k~~ Run 10k\n- Read ~~two~~ one\n- <s>Ski</s>":
        ["Run 10k", "Read one"],
    "- Run\n## Done this week\n- Swim\n## To get done\n- Row": ["Run", "Row"],
    "- Get the essay done\n- Read Complete Works\n- Essay: not done":
        ["Get the essay done", "Read Complete Works", "Essay: not done"],
    "1. Run\n  - shoes\n\t\t- laces\n2. Swim": ["Run", "Run > shoes", "shoes > laces", "Swim"],
    "Run\n    - shoes\nSwim\n    - goggles": ["Run", "Run > shoes", "Swim", "Swim > goggles"],
    "Run\n- shoes\nSwim\n- goggles": ["Run", "Run > shoes", "Swim", "Swim > goggles"],
    "# Sam's year\n## This term\n### Learn Spanish\nTwenty minutes a day.\n### Run":
        ["Learn Spanish", "Learn Spanish > Twenty minutes a day.", "Run"],
    "## Goal 1: Run\n**Why:** my heart\n\nNext steps:\n- shoes\n## Goal 2: Swim\nStatus: done":
        ["Run", "[notes] Run > my heart", "Run > shoes"],
    "## Build a reading habit\n## Master absolute values\n## Type up my notes":
        ["Build a reading habit", "Master absolute values", "Type up my notes"],
    "**Run**\nDone:\n- shoes\n\nNext:\n- laces\n\n**Swim**": ["Run", "Run > laces", "Swim"],
    "| | Goal | Status |\n|-|-|-|\n| 1 | Run | |\n| 2 | Swim | Done |\n| ✅ | Row | |": ["Run"],
    "Goals\nRun a 5k\nlearn to swim\nRow": ["Run a 5k", "learn to swim", "Row"],
    "Run\nSwim\n---\nRow": ["Run", "Swim", "Row"],
    "run\nswim": ["run", "swim"],
    "- Finish the problem set on\n  limits\n- Run": ["Finish the problem set on limits", "Run"],
    "This term I want to:\n- run\n\nThings I care about most:\n- swim":
        ["run", "[values] swim"],
    "Things I want to get done. Not in order.\n\n- Run":
        ["[notes] Things I want to get done.", "[notes] Not in order.", "Run"],
    "A rough term so far, sorry.\nPass the exam.\n\n## Row\n- oars":
        ["[notes] A rough term so far, sorry.", "Pass the exam.", "Row", "Row > oars"],
    "## Things I keep doing\n- News\n## Where my time is wasted\n- Mail\n## Time wasters\n- TV":
        ["[habits] News", "[habits] Mail", "[habits] TV"],
    "## What I care about\n- Patience\n## What I want to finish\n- Row\n## How I unwind\n- Ski":
        ["[values] Patience", "Row", "[off_screen] Ski"],
    "- Snacking instead of cooking\n- Stop reading when I should be marking\n## Stop smoking":
        ["[habits] Snacking instead of cooking", "Stop reading when I should be marking",
        "Stop smoking"],
    "I want to pass calculus:\n- limits": ["I want to pass calculus",
        "I want to pass calculus > limits"],
    "Here is my list.\n\n> Know thyself\n\n- Run": ["[notes] Here is my list.",
        "[notes] Know thyself", "Run"],
    "These are my goals. I want to run.": ["[notes] These are my goals.", "I want to run."],
    "I want to finish these exercises by Friday.": ["I want to finish these exercises by Friday."],
    "Exam in June.\nFinish the essay.\n- Run": ["Exam in June.", "Finish the essay.", "Run"],
    LONG: [
        "This term I want to get through all of the calculus course with Dr. Lee and keep up.",
        "I also need to hand in the essay by 3 March.",
        "[notes] It is at https://example.org/essay?Part=2 if I forget.",
    ],
    "---\ntitle: x\n---\n#tag #x\n<!--\n- a\n-->\n%% b %%\n```\n- c\n```\n\n    d = 1\n\n- Run":
        ["Run"],
    "## I finish by June\nTasks:\n- outline": ["I finish by June", "I finish by June > outline"],
    "Find someone to talk to.": ["Find someone to talk to."],
    "---\n- Run\n---\n- Swim": ["Run", "Swim"],
    "- **Read** [[books/sicp|SICP]] and [[Limits#one]] ![[x.png]] ==now==[^1] ^ab12\n[^1]: x":
        ["Read SICP and Limits now"],
    "- Learn `a*b`, 2*3*4, List<T> and [git](https://git.example) <b>well</b>":
        ["Learn a*b, 2*3*4, List<T> and git (https://git.example) well"],
    "- Goals\n\t- Run\n- Values\n\t- Honesty\n- Inbox\n\t- milk": ["Run", "[values] Honesty"],
    "Goal: run\nValues: honesty\nBad habit: phone\nReading: chapter 3":
        ["run", "[values] honesty", "[habits] phone", "Reading: chapter 3"],
    "## Habits I keep falling into\n### Late nights\nBed at 11.\n## Off-screen ideas\n- Walk":
        ["[habits] Late nights", "[habits] Late nights > Bed at 11.", "[off_screen] Walk"],
    "Password:\nhunter2hunter2\n\n-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----":
        ["Password"],
    "Swim\nWork out\nBreak bad habits\nRow": ["Swim", "Work out", "Break bad habits", "Row"],
    "## Run\nI want to be fit.\n- shoes": ["Run", "[notes] Run > I want to be fit.", "Run > shoes"],
}
DATES = {
    "by 3 March": "2027-03-03", "due: 2027-01-15": "2027-01-15", "📅 2027-01-15": "2027-01-15",
    "by Friday, March 5th, 2028": "2028-03-05", "by the end of May": "2027-05-31",
    "before June": "2027-05-31", "by 20 December": "2026-12-20", "by 1 September": "2027-09-01",
    "by 25/03/2027": "2027-03-25", "due 3/25": "2027-03-25", "(15 Feb)": "2027-02-15",
    "on 2 May": "2027-05-02", "[due:: 2027-02-01]": "2027-02-01", "by 29 Feb": "2028-02-29",
    "bis zum 3. März": "2027-03-03", "bis 03.04.2027": "2027-04-03", "bis 3.4.": "2027-04-03",
    "antes del 3 de marzo de 2028": "2028-03-03", "avant le 1er août": "2027-08-01",
    "até 3 de março": "2027-03-03", "до 3 марта": "2027-03-03", "3月3日前": "2027-03-03",
    "chapter 3 by March 5": "2027-03-05", "for the exam: 5 March": "2027-03-05",
    "chapter 3": None, "chapter 3 may help": None, "by May Smith": None, "before Friday": None,
    "by 1/2": None, "by 2.5.": None, "since 3 March": None, "before 3 March 1917": None,
    "on 2 May 2026": None, "sections 1.2.30": None, "problems 3-4-27": None, "by 3 marks": None,
    "(started: 5 March)": None, "by 15 Mayfair": None,
}
# fmt: on


@pytest.mark.parametrize("text", SHAPES, ids=range(len(SHAPES)))
def test_goals_are_read_as_people_write_them(tmp_path, text):
    assert told(read(tmp_path, text)) == SHAPES[text]
    windows = "\ufeff" + text.replace("\n", "  \r\n")
    assert told(read(tmp_path, windows)) == SHAPES[text]


@pytest.mark.parametrize(
    "names",
    [
        "MY GOALS|Core values|Notes on recurring bad habits|Away from the screen|Completed",
        "Lernziele|Meine Werte|Schlechte Gewohnheiten|Ohne Bildschirm|Erledigt",
        "Mis metas|Valores|Malos hábitos|Sin pantallas|Hecho",
        "Objectifs 2027|Mes valeurs|Mauvaises habitudes|Loin des écrans|Terminé",
        "Objetivos|Meus valores|Maus habitos|Longe da tela|Concluído",
        "Мои цели|Ценности|Вредные привычки|Без экрана|Сделано",
        "我的目标|价值观|坏习惯|远离屏幕|已完成",
    ],
)
def test_a_heading_a_file_or_a_folder_names_the_part(tmp_path, names):
    names = list(enumerate(names.split("|")))
    for layout, files in {
        "a": {"me.md": "".join(f"## {name}\n- line {n}\n" for n, name in names)},
        "b": {f"{name.replace(' ', '_')}.Markdown": f"- line {n}" for n, name in names},
        "c": {f"{name}/x.TXT": f"line {n}" for n, name in names},
    }.items():
        found = frame.read(written(tmp_path / layout, files), TODAY)
        assert sorted((one.text, one.part) for one in found.entries) == [
            (f"line {n}", part)
            for n, part in enumerate(["goals", "values", "habits", "off_screen"])
        ]


def test_what_nothing_names_is_goals_until_something_is_named_so(tmp_path):
    written(tmp_path, {"notes.md": "# Notes\n- Run"})
    assert told(frame.read(tmp_path, TODAY)) == ["Run"]
    written(tmp_path, {"sam.md": "- Swim", "values.md": "- Honesty"})
    assert told(frame.read(tmp_path, TODAY)) == ["[values] Honesty", "[notes] Run", "Swim"]
    written(tmp_path, {"goals.md": "- [x] Row"})
    assert told(frame.read(tmp_path, TODAY)) == ["[values] Honesty", "[notes] Run", "[notes] Swim"]


@pytest.mark.parametrize("words", DATES)
def test_due_dates(words):
    day = dates.due(f"Read {words}", TODAY)
    assert (day and day.isoformat()) == DATES[words]


def test_steps_inherit_a_date_and_an_unclear_one_is_told(tmp_path):
    found = read(
        tmp_path,
        "- Run by 3 March\n  - shoes\n  - laces by 1 Feb\n- Swim by 03/04/2027\n- Row by 31 April\n"
        "- Ski\n  due: 2027-05-01\n## By June\n- Hop\n## Table\n|What|When|\n|-|-|\n|Jog|2 May|",
    )
    assert {one.text.split()[0]: f"{one.due:%m-%d}" for one in found.entries if one.due} == {
        "Run": "03-03", "shoes": "03-03", "laces": "02-01", "Ski": "05-01", "Hop": "06-30",
        "Jog": "05-02",
    }  # fmt: skip
    assert [one.split(" may")[0] for one in found.notices] == [
        "goals.md:4: 03/04/2027",
        "goals.md:5: there is no such day as 31 April",
    ]
    assert [one.due for one in read(tmp_path, LONG).entries] == [None, date(2027, 3, 3), None]
    assert read(tmp_path, "---\ndue: '2027-02-01'\n---\n# Run").entries[0].due == date(2027, 2, 1)


def test_only_a_line_that_a_model_sees_whole_may_be_replaced(tmp_path):
    lines = ["Write to sam@example.org", "See https://example.org/a?b=c", "Run <!-- slowly -->"]
    lines += ["[Read](book.md)", "Row", "Row", "Long " * 70, "Go on and\n  on", "[ ] **Swim**"]
    found = read(tmp_path, "".join(f"- {one}\n" for one in lines))
    assert [(one.text, one.line) for one in found.entries if one.old] == [("Swim", 10)]


def test_the_place(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert frame.place(tmp_path, "~/me") == tmp_path / "home/me"
    assert frame.configured(tmp_path, Coaching(), TODAY) == frame.Frame()
    assert (
        "~no/me is not there" in frame.configured(tmp_path, Coaching(frame="~no/me"), TODAY)[1][0]
    )
    written(tmp_path, {"GOALS.md": "- Run", "frame/.gitkeep": ""})
    assert frame.place(tmp_path, None) == tmp_path / "GOALS.md"
    written(tmp_path, {"frame/a.md": "- Swim"})
    assert frame.place(tmp_path, None) == tmp_path / "frame"


def test_the_inbox_and_what_is_hidden_are_not_read(tmp_path):
    files = ["me.md", "Inbox.md", "jots.md", ".trash/a.md", "archive/a.md", "a.pdf"]
    written(tmp_path / "frame", {name: f"- from {name}" for name in files})
    (tmp_path / "frame/loop").symlink_to(".")
    (tmp_path / "frame/link.md").symlink_to("a.pdf")
    settings = Coaching(effectors={"capture": {"path": "frame/jots.md"}})
    assert told(frame.configured(tmp_path, settings, TODAY)) == ["from me.md"]


def test_a_note_that_cannot_be_read_is_told_and_the_rest_go_on(tmp_path, monkeypatch):
    files = {"a.md": b"- a\n- caf\xe9", "b.md": "x" * (folder.LARGEST + 1), "y.md": "- y"}
    written(tmp_path, files | {"c.md": "- c".encode("utf-16-le"), "z/goals.md": "- Run"})
    (tmp_path / "d.md").symlink_to("gone.md")
    monkeypatch.setattr(folder, "MOST_NOTES", 1)
    found = frame.read(tmp_path, TODAY)
    assert told(found) == ["Run"]
    causes = ["a.md:2: this is not UTF-8", "100 kB", "c.md:1", "d.md", "y.md and the notes after"]
    assert all(cause in notice for cause, notice in zip(causes, found.notices, strict=True))
