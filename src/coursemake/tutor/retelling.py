"""For a learner who did not follow: something else that the lesson has on the same point."""

from coursemake.core import files, text
from coursemake.tutor import listening
from coursemake.tutor.catalogue import Material
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.wording import cue

_TRIED = 4


def retell(sitting: Sitting, message: str = "") -> bool:
    """Tell the nearest passage that is new and gives no key away. False if there is none."""
    asked = sitting.asked
    material = sitting.material(asked.topic)
    if asked.what not in ("item", "open") or asked.purpose == "reconstruct":
        return False
    content = material.language.content
    claims = (material.claims[one].text for one in asked.claims if one in material.claims)
    about = content(
        sitting.item.prompt if asked.what == "item" else " ".join((asked.prompt, *claims))
    )
    plain = listening.tidied(message)
    if cue(sitting.language, "formula").search(plain):
        heading, kinds = "from_lesson", [list(filter(has_equation, material.sentences))]
    else:
        read, retold = " ".join(sitting.state.recent), sitting.state.retold
        heading, kinds = "another_way", _passages(sitting, material, plain)
        kinds = [[p for p in kind if p not in read and _mark(p) not in retold] for kind in kinds]
    for kind in kinds:
        for one in sorted(kind, key=lambda one: -len(content(one) & about))[:_TRIED]:
            if asked.what != "item" or not material.gives_away(asked.entry, asked.variant, one):
                sitting.moves("explain")
                sitting.lead += [sitting.words(heading), one]
                sitting.body.append(sitting.words("back"))
                used(sitting, [one])
                return True
    return False


def used(sitting: Sitting, passages: list[str]) -> None:
    """Remember that these have been told."""
    sitting.change(retold=tuple(dict.fromkeys((*sitting.state.retold, *map(_mark, passages)))))


def _mark(passage: str) -> str:
    return files.digest(passage)[:8]


def _passages(sitting: Sitting, material: Material, plain: str) -> list[list[str]]:
    """Kinds of passage, the most fitting first."""
    lesson, prompts = material.lesson, material.lesson.prompts
    worked = [
        "\n\n".join((one.problem, *(sitting.shown(material.claims[id]) for id in one.steps)))
        for one in lesson.examples
    ]
    examples = [*(one.text for one in prompts.illustrations), *worked]
    pictures = [
        sitting.marked(one, lesson.drafted.get(one, ""))
        for one in (*prompts.analogies, *prompts.intuition)
    ]
    if cue(sitting.language, "example").search(plain):
        return [examples, pictures]
    terms = material.vocabulary.within(
        sitting.item.prompt if sitting.asked.entry else sitting.asked.prompt
    )
    telling = (c for c in lesson.claims if c.kind in ("definition", "statement"))
    said = [
        sitting.shown(c) for c in telling if set(terms) & set(material.vocabulary.within(c.text))
    ]
    return [pictures, said, examples]


def has_equation(passage: str) -> bool:
    """Whether a passage holds a formula with two sides."""
    return any(one.kind in ("math", "display") and "=" in one.text for one in text.pieces(passage))
