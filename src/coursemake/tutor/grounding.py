"""A model may not put words in the mouth of the lesson, or of the learner."""

from coursemake.lessons.language import language
from coursemake.tutor import listening
from coursemake.tutor.service import Reply
from coursemake.tutor.wording import cue


def misquotes(sentence: str, reply: Reply) -> bool:
    """Whether a sentence credits one of them with what they did not say.

    What it reports of the lesson must be made of the words that the model was given, but for a
    verb of saying and a few more.
    """
    occasion, plain = reply.occasion, listening.tidied(sentence)
    assert occasion
    if occasion.reason == "stuck" and cue(reply.language, "you_said").search(plain):
        return True
    cites = cue(reply.language, "lesson")
    if not cites.search(plain):
        return False
    content = language(reply.language).content
    said = content(cites.sub(" ", plain))
    given = content(" ".join((*occasion.points, occasion.asked, reply.message)))
    return len(said - given) > 2 + len(said) / 5
