"""The conversation that the shell looks in on."""

import re
import uuid
from contextlib import closing
from typing import TYPE_CHECKING

from coursemake.cli.shell.client import ME, Client, Data, RefusedError
from coursemake.cli.shell.screen import Screen
from coursemake.core.errors import InputError
from coursemake.tutor.turn import Question

if TYPE_CHECKING:
    from coursemake.workflow.speech import Speaker

_STALE = 409
_VERDICTS = {"correct": "green", "incorrect": "yellow"}


class _Showing:
    """Prints one turn as its parts arrive, and each part once."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._remarked, self.begun = screen, "", False

    def lead(self, turn: Data) -> None:
        if not self.begun:
            self.begun = True
            first, _, rest = turn["lead"].partition("\n\n")
            self._screen.lesson(first, _VERDICTS.get(turn["verdict"], ""))
            self._screen.lesson(rest)

    def remark(self, sentence: str) -> None:
        if sentence.strip():
            if not self._remarked:
                self._screen.line("\n│ The model adds:", "cyan dim")
            self._remarked += "".join(sentence.split())
            self._screen.remark(sentence)

    def finish(self, turn: Data) -> None:
        self.lead(turn)
        if shown := re.match(r"\s*".join(["", *map(re.escape, self._remarked)]), turn["remark"]):
            self.remark(turn["remark"][shown.end() :])
        self._screen.lesson(turn["body"])
        if turn["question"]:
            question = Question.model_validate(turn["question"])
            self._screen.lesson(question.prompt, "bold")
            self._screen.lesson(question.replace(prompt="", instruction="").shown())
            self._screen.lesson(question.instruction, "dim")
        self._screen.lesson(turn["notice"], "yellow")


class Talk:
    """The host holds the conversation. This knows which it is, and the last turn shown."""

    def __init__(self, client: Client, screen: Screen) -> None:
        self._client, self._screen = client, screen
        self.conversation: Data = {}
        self.turn: Data = {}
        self.speaker: Speaker | None = None

    @property
    def topic(self) -> str:
        """The conversation's topic, or in a review that of its question."""
        return str(self.conversation.get("topic") or self.turn.get("topic") or "")

    @property
    def is_open(self) -> bool:
        """Whether a question waits."""
        return bool(self.turn) and not self.turn["done"]

    @property
    def _path(self) -> str:
        return f"{ME}/conversations/{self.conversation['id']}"

    def resume(self) -> bool:
        """Take up the latest unfinished conversation, if there is one."""
        for one in self._client.call("GET", f"{ME}/conversations"):
            if not one["done"]:
                self._enter(self._client.call("GET", f"{ME}/conversations/{one['id']}"))
                return True
        return False

    def start(self, workflow: str, topic: str, other: str = "", *, fresh: bool) -> None:
        """Begin a conversation, or go back to the unfinished one on the same subject."""
        wanted = {"workflow": workflow, "topic": topic, "other": other, "fresh": fresh}
        self._enter(self._client.call("POST", f"{ME}/conversations", wanted))

    def _enter(self, conversation: Data, why: str = "") -> None:
        self.conversation, last = conversation, conversation["exchanges"][-1]
        if number := last["turn"]["number"]:
            why = why or f"Resuming {subject(conversation)} at turn {number}. --fresh starts anew."
            self._screen.lesson(why, "dim")
            self._screen.lesson(f"You said: {last['message']}", "dim")
        showing = _Showing(self._screen)
        try:
            turn = self._followed(last["turn"], conversation["running"], showing)
        except KeyboardInterrupt:
            turn = self._interrupted()
        self._finish(turn, showing)

    def send(self, text: str) -> None:
        """Answer the turn that was shown. Sent twice, the message still counts once."""
        if not self.is_open:
            raise InputError("No lesson is under way. Start one with /learn TOPIC, or see /list.")
        message = {"text": text, "key": uuid.uuid4().hex, "after": self.turn["number"]}
        showing = _Showing(self._screen)
        try:
            try:
                sent = self._client.call("POST", f"{self._path}/messages", message)
                turn = self._followed(sent["turn"], sent["running"], showing)
            except KeyboardInterrupt:
                if not showing.begun:  # It may or may not have arrived.
                    self._client.call("POST", f"{self._path}/messages", message)
                turn = self._interrupted()
        except RefusedError as error:
            if error.status != _STALE:
                raise
            why = "That question was answered elsewhere, so your message was not taken."
            self._enter(self._client.call("GET", self._path), why)
        else:
            self._finish(turn, showing)

    def _followed(self, turn: Data, running: bool, showing: _Showing) -> Data:
        """Show a turn's lead and stream its remark. Return the turn as it is at the end."""
        showing.lead(turn)
        if not running:
            return turn
        events = self._client.events(f"{self._path}/events?from={turn['number']}")
        with self._screen.waiting("The model is writing. Ctrl-C skips it."), closing(events):
            for name, data in events:
                if name == "remark" and data["number"] == turn["number"]:
                    showing.remark(data["text"])
                elif name == "settled" or (name == "turn" and not data["running"]):
                    return dict(data["turn"])
        # The stream broke, but the turn is on the host's disk.
        return dict(self._client.call("GET", self._path)["exchanges"][turn["number"]]["turn"])

    def _interrupted(self) -> Data:
        return dict(self._client.call("POST", f"{self._path}/interrupt")["turn"])

    def _finish(self, turn: Data, showing: _Showing) -> None:
        self.turn = turn
        showing.finish(turn)
        if turn["done"]:
            self._screen.lesson("Go on with /learn TOPIC, /quiz, /review or /progress.", "dim")
        self.speak()

    def speak(self) -> None:
        """Read the last turn aloud, if speech is on."""
        if self.speaker and self.turn:
            self.speaker.speak(self.turn["voice"])

    def hush(self) -> None:
        """Stop reading aloud."""
        if self.speaker:
            self.speaker.stop()


def subject(conversation: Data) -> str:
    """The command that starts a conversation."""
    words = (conversation[name] for name in ("workflow", "topic", "other"))
    return "/" + " ".join(filter(None, words))
