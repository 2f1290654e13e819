"""What a model is told of a turn. It holds no learner's name, and no key of the item that waits."""

import json
import re

from coursemake.core import text
from coursemake.core.model import Message
from coursemake.core.prompts import Prompts
from coursemake.lessons.grading import choice
from coursemake.publish.policy import Policy
from coursemake.tutor.catalogue import Catalogue
from coursemake.tutor.guard.guard import Guard
from coursemake.tutor.service import Reply
from coursemake.tutor.sitting import Occasion

_LONGEST = 600
"""Characters of a question or a message. On a processor, each hundred costs about a second."""
_LONGEST_POINT = 300
_MOST_POINTS = 3


def system(prompts: Prompts, policy: Policy) -> Message:
    """The start of every prompt of a course, which a server need read only once."""
    return Message(role="system", text=prompts.render("tutor-system", policy=policy))


def stays(reply: Reply, occasion: Occasion) -> bool:
    """Whether the turn asks again the question that the learner's message was about."""
    return bool(reply.turn.question and occasion.asked.startswith(reply.turn.question.prompt))


def messages(
    prompts: Prompts, catalogue: Catalogue, reply: Reply, occasion: Occasion
) -> tuple[Message, ...]:
    """The prompt for a remark."""
    item, guard = reply.hidden, Guard(reply.hidden, language=reply.language)
    asked, said, may_ask = occasion.asked, reply.message, stays(reply, occasion)
    if item and item.kind == "choice" and may_ask:  # One of the options is the key.
        asked = item.prompt
        at = choice.place(choice.prepare(item), said, item.language)
        said = item.options[at].text if at is not None and occasion.reason == "wrong" else said
    elif item and not may_ask and guard.fault(asked):
        asked = ""
    points = (one for one in occasion.points if guard.fault(one) != "leak")
    told = (one for one in text.paragraphs(reply.turn.lead) if guard.fault(one) != "leak")
    values = {
        "policy": catalogue.policy,
        "reason": occasion.reason,
        "title": catalogue.entry(occasion.topic).title,
        "language": reply.language,
        "asked": asked[:_LONGEST],
        "points": [text.shorten(one, _LONGEST_POINT) for one in points][:_MOST_POINTS],
        "told": text.shorten(" ".join(told), _LONGEST),
        "said": _quoted(text.shorten(said, _LONGEST)),
        "may_ask": may_ask,
    }
    parts = (prompts.render(name, **values) for name in ("tutor-turn", reply.workflow))
    return system(prompts, catalogue.policy), Message(role="user", text="\n\n".join(parts))


def _quoted(said: str) -> str:
    """As a JSON string, which no text can close. Without `<`, none spells a chat's own marks."""
    return re.sub(r"<(?=[|｜/]?[^\W\d])", r"\\u003c", json.dumps(said, ensure_ascii=False))
