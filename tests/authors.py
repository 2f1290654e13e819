"""An author and a judge on loopback, and notes that they can work on."""

import json
import re

HEAT = """\
# Heat

## Conduction

Metals conduct heat quickly. The free electrons in a metal carry energy from its warm end to its \
cold end.

## Expansion

Steel expands in hot weather. The atoms of a warm solid vibrate more, and so they take up more room.
"""
AIR = """\
# Air

Warm air rises in a room. It is less dense than the cool air around it, so the cool air lifts it.
"""
AUTHOR, PRICED, JUDGE = "openai/author", "openai/gpt-5.4-mini", "openai/judge"
_OPPOSITE = {"quickly": "slowly", "expands": "shrinks", "rises": "sinks"}
_PROBLEM = {
    "if": "The air is warm.",
    "then": "The air rises.",
    "then_reversed": "The air sinks.",
    "then_denied": "The air sinks too.",
    "then_altered": "The air sinks again.",
    "hint": "What did you read?",
}


def course(author=AUTHOR, judge=JUDGE, **drafting):
    settings = {"models": {"author": author, "judge": judge}, "drafting": drafting}
    return {"course.yaml": settings, "topics/heat.md": HEAT, "topics/air.md": AIR}


def is_judged(asked):
    return asked["model"] == "judge"


def authored(server):
    """The passage of each request to the author."""
    return [asked["messages"][1]["content"] for asked in server.requests if not is_judged(asked)]


def answer(asked):
    """Its problems pass only on the air, and its relations only on the metals."""
    shown = asked["messages"][1]["content"]
    if is_judged(asked):
        return json.dumps({"reason": "I read it.", "verdict": _verdict(**json.loads(shown))})
    fields = asked["response_format"]["json_schema"]["schema"]["properties"]
    first = re.search(r"^s1: (.*)", shown, re.MULTILINE)[1]
    arrow = {"cites": ["s1"], "from": "moon\n# cheese: yes", "label": "is", "to": "green"}
    if first.startswith("Metals"):
        arrow |= {"from": "Metals", "label": "quickly conduct", "to": "heat"}
    said = {
        "cites": ["s1"],
        "false_belief": _flipped(first),
        "fact": first,
        "story": f"A candle burns near {first.split()[-1]}",
        **_PROBLEM,
        "intuition": first,
        "analogy": f"{first.split()[0]} is like a crowd: it's a #1 rule at any busy station.",
        "relations": [arrow],
        "text": "",
    }
    return json.dumps({key: said[key] for key in fields})


def _flipped(sentence):
    return " ".join(_OPPOSITE.get(word, word) for word in sentence.rstrip(".").split()) + (
        "." * sentence.endswith(".")
    )


def _verdict(evidence, claim):
    has, says = (set(re.findall(r"\w{5,}", text.lower())) for text in (evidence, claim))
    if any(word in has and other in says for word, other in _OPPOSITE.items()):
        return "contradicted"
    return "supported" if says <= has and says & _OPPOSITE.keys() else "unsure"
