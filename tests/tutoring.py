"""A built course for the tutor, and learners who talk to it."""

import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from coursemake.lessons.questions.cards import make_cards
from coursemake.lessons.questions.quiz import make_quiz
from coursemake.tutor.service import Tutor
from coursemake.workflow.course import Course
from coursemake.workflow.lesson import make_lesson

CHECKOUT = Path(__file__).parent.parent
TOPICS = ("slope", "derivative", "integral", "osmosis", "lists", "recursion", "roman-republic")


@cache
def _once():
    kept = tempfile.TemporaryDirectory()
    root = Path(kept.name) / "course"
    (root / "topics").mkdir(parents=True)
    for topic in TOPICS:
        for path in (CHECKOUT / "topics").glob(f"{topic}*"):
            shutil.copy(path, root / "topics")
    make(root)
    return kept, root


def make(root):
    """Write what the tutor reads of a course, without the workflow."""
    course = Course(root)
    course.outline.save(root / "build/outline.json")
    for topic, inputs in course.topics.items():
        _, lesson = make_lesson(inputs, course.library.document, [])
        folder = root / "build/lessons" / topic
        lesson.save(folder / "lesson.json")
        make_quiz(lesson).save(folder / "quiz.json")
        make_cards(lesson).save(folder / "cards.json")
    return root


def built(folder):
    """Some topics of the sample course, built into `folder/course`. It has no site."""
    return Path(shutil.copytree(_once()[1], Path(folder) / "course"))


def asked(tutor, turn):
    """The item that a turn asks, or None."""
    if turn.item:
        return tutor.catalogue.material(turn.topic).versions(turn.item)[turn.variant]
    return None


def right(tutor, turn):
    """A good reply to a turn."""
    if item := asked(tutor, turn):
        return " ".join((item.key if item.kind == "choice" else item.answer).splitlines())
    if turn.question.kind == "pick":
        return turn.question.replies[0]
    title = tutor.catalogue.material(turn.topic).title
    return f"I would say that {title} is about how one thing depends on the others around it"


def wrong(tutor, turn):
    """A wrong attempt at the item that a turn asks."""
    item = asked(tutor, turn)
    if item.kind == "choice":
        return next(option.text for option in item.options if not option.correct)
    if item.kind == "order":
        return ", ".join(reversed(item.answer.split(", ")))
    return {"numeric": f"987654 {item.unit}", "algebra": "987654"}.get(item.kind, "marmalade")


class Clock:
    """Time that passes only when it is told to."""

    def __init__(self):
        self.now = datetime(2030, 1, 7, 9, tzinfo=UTC)

    def __call__(self):
        return self.now

    def wait(self, **span):
        self.now += timedelta(**span)


class Talk:
    """One learner's conversation. `turn` is the last of `turns`."""

    def __init__(self, tutor, workflow, topic="", other="", name="learner one"):
        self.tutor, self.learner = tutor, tutor.record.learner(name)
        conversation = tutor.start(self.learner, workflow, topic, other, fresh=True)
        self.id, self.turns = conversation.id, [tutor.last(conversation)]

    @property
    def turn(self):
        return self.turns[-1]

    @property
    def item(self):
        return asked(self.tutor, self.turn)

    @property
    def responses(self):
        return self.tutor.record.responses(self.learner)

    def say(self, message):
        self.turns.append(self.tutor.reply(self.learner, self.id, message).turn)
        return self.turn

    def play(self, learner=right, until=lambda talk: False, most=60):
        """Let a scripted learner reply, until the conversation ends or a condition holds."""
        while not (self.turn.done or until(self)) and len(self.turns) < most:
            self.say(learner(self.tutor, self.turn))
        return self


def tutor_in(folder):
    """A tutor of the built course, with a clock of its own."""
    return Tutor(built(folder), Clock())
