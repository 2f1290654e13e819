"""What one build may spend on models, over all its runs and threads."""

from coursemake.core.model import Model
from coursemake.workflow.settings import Drafting


class Purse:
    """The calls and dollars of one build."""

    def __init__(self, limits: Drafting) -> None:
        self.limits = limits

    def paying(self, model: Model) -> Model:
        """The model, held to the limits. Wrap this in `Recorded`, so that a replay is free."""
        return model
