"""What the commands of one shell share."""

from dataclasses import dataclass, field

from coursemake.cli.shell.client import Client, Data
from coursemake.cli.shell.owner import Owner
from coursemake.cli.shell.screen import Screen
from coursemake.cli.shell.talk import Talk
from coursemake.core import text
from coursemake.core.errors import InputError

NOT_HERE = "This is not available on a class link: it needs the course's folder."


@dataclass
class Shell:
    """One learner's shell."""

    client: Client
    screen: Screen
    talk: Talk
    topics: list[Data] = field(default_factory=list)
    """As they were last read, for completion."""

    @property
    def owner(self) -> Owner:
        """The client, for a teacher's command."""
        if not isinstance(self.client, Owner):
            raise InputError(NOT_HERE)
        return self.client

    def session(self) -> Data:
        """Who is here, and the host's settings."""
        return dict(self.client.call("GET", "/session"))

    def read_topics(self) -> list[Data]:
        """The course's topics as they are now."""
        self.topics = list(self.client.call("GET", "/topics"))
        return self.topics

    def topic(self, words: list[str]) -> str:
        """The topic that a command names, or else the current one."""
        if name := " ".join(words) or self.talk.topic:
            return name
        raise InputError("Name a topic. /list shows them, and Tab completes them.")

    def is_topic(self, name: str) -> bool:
        """Whether this is a topic's id or title."""
        names = (one[key] for one in self.topics for key in ("id", "title"))
        return text.words(name) in map(text.words, names)
