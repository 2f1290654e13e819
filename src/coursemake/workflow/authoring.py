"""Which topics a build drafts for, and all that a draft is made from."""

from pathlib import Path
from typing import TYPE_CHECKING

from coursemake.core.files import digest
from coursemake.core.prompts import Prompts
from coursemake.workflow.fingerprint import fingerprint
from coursemake.workflow.inputs import Inputs
from coursemake.workflow.library import Part
from coursemake.workflow.settings import Settings

if TYPE_CHECKING:
    from coursemake.core.governance import Governance


def author_key(root: Path, settings: Settings, policy: "Governance") -> str:
    """What every draft of a course depends on. What may be spent is no part of it."""
    author, limits = settings.models.author, settings.drafting
    assert author
    return digest(
        author.model_dump(), limits.passages, limits.spares, limits.repairs,
        Prompts(root).digest_of("draft-"),
        policy.model_dump(), fingerprint("workflow.drafts"),
    )  # fmt: skip


def obstacle(inputs: Inputs, part: Part | None) -> str:
    """Why nothing can be drafted for a topic, or nothing."""
    if inputs.errors:
        return "\n".join(inputs.errors)
    if not part:
        return f"{inputs.id} has no notes, and a draft must cite them."
    if part["drafted"]:
        return f"a model wrote the notes of {inputs.id}, so they are no source for a draft."
    return ""


def draft_key(author: str, inputs: Inputs) -> str:
    """A digest of one draft's inputs. Sign-offs and other topics are not among them."""
    own = (inputs.id, inputs.document, inputs.overlay, inputs.domain, inputs.language)
    return digest(author, inputs.judge, *own)
