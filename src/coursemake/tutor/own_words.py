"""What can be told of an explanation without understanding it."""

from coursemake.core import text
from coursemake.lessons.grading import explanation
from coursemake.lessons.grading.explanation_words import lexicon
from coursemake.lessons.grading.grade import grade
from coursemake.lessons.grading.verdict import Verdict
from coursemake.lessons.items import Item
from coursemake.tutor import listening, posing
from coursemake.tutor.catalogue import Material
from coursemake.tutor.wording import cue


def graded(material: Material, item: Item, message: str) -> Verdict:
    """The grader's verdict. Only a restated belief or a wrong output makes real words wrong."""
    verdict = grade(item, message)
    pairs = material.lesson.misconceptions
    own = next((one.belief for one in pairs if one.correction in item.claims), "")
    assents = cue(material.lesson.language, "assent").search(listening.tidied(message))
    if verdict == explanation.BELIEF or (own and assents):
        return explanation.BELIEF._replace(misconception=own)
    held = (one.belief for one in pairs if _holds(material, message, one.belief))
    if belief := "" if own else next(held, ""):
        return Verdict("incorrect", misconception=belief)
    if verdict.verdict == "incorrect" and not posing.is_verbatim(item):
        return Verdict("unsure")
    return verdict


def _holds(material: Material, message: str, belief: str) -> bool:
    """Whether a message has a belief's words in their order, and denies or doubts nothing."""
    words = lexicon(text.primary(material.lesson.language))
    said, held = words.read(message), words.read(belief)
    doubts = material.language.cue("<reversing>|<falsehood>")
    if len(doubts.findall(message)) != len(doubts.findall(belief)):
        return False
    rest = iter(word.sense for word in said)
    telling = [word.sense for word in held if word.weight]
    return len(telling) >= 3 and all(sense in rest for sense in telling)


def certain(item: Item, message: str, verdict: Verdict) -> Verdict:
    """The grader reads words and not sense, so its `correct` stands only for the key's own."""
    if item.kind != "explain" or verdict.verdict != "correct" or posing.is_verbatim(item):
        return verdict
    said, key = (" ".join(text.words(one)) for one in (message, item.answer))
    return verdict if posing.is_recall(item) and said in key else Verdict("unsure")


def is_echo(
    material: Material, item: Item | None, message: str, recent: tuple[str, ...] = ()
) -> bool:
    """Whether an explanation is copied. What is asked for word for word is no echo if right."""
    exact = item and (posing.is_verbatim(item) or posing.is_recall(item))
    if item and exact and grade(item, message).verdict == "correct":
        return False
    return listening.echoes(message, recent, material)


def is_attempt(material: Material, item: Item, message: str) -> bool:
    """Whether words that the grader is unsure of are about the question at all."""
    content = material.language.content
    if content(message) & content(item.answer) or listening.is_analogy(message, material):
        return True
    return listening.is_about(message, material, item.prompt)
