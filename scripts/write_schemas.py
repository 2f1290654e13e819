"""Write the JSON Schema of every file that Coursemake reads or stores into schemas/."""

import json
from pathlib import Path

from coursemake.adapters.local.store import Pulled
from coursemake.adapters.replies import Recording
from coursemake.adapters.services.accounts import Usage
from coursemake.adapters.verdicts import Verdict
from coursemake.cascade.order import Order
from coursemake.coach.capturing import Tries
from coursemake.coding.exercise import ExerciseFile
from coursemake.coding.proof import Proof
from coursemake.coding.task import Result, Task
from coursemake.core.audit import Audit
from coursemake.core.contract import schema
from coursemake.core.governance import Governance
from coursemake.core.trace import Line
from coursemake.host.address import Address
from coursemake.host.tokens import Keys
from coursemake.lab.benchmark.results import Benchmark, Simulated
from coursemake.lab.dialogues import results as dialogues
from coursemake.lab.evolution.records import Candidate, Evolution, Generation
from coursemake.lab.finetune.manifest import DataManifest
from coursemake.lab.fitting.assessment import FitReport
from coursemake.lab.prompts.result import PromptEvolution
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.draft import Draft
from coursemake.lessons.items import Cards, Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.signoffs import Signoffs
from coursemake.publish.credits import Credits
from coursemake.publish.exports.package import Report
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.outline import Outline
from coursemake.publish.plan import Plan
from coursemake.publish.policy import Policy
from coursemake.publish.search import SearchEntry
from coursemake.sources.document import Document
from coursemake.tutor.learner_model import LearnerModel
from coursemake.tutor.privacy import Export
from coursemake.workflow.policy_history import History
from coursemake.workflow.release.baseline import Baseline
from coursemake.workflow.release.manifest import Release
from coursemake.workflow.settings import Personal, Settings
from coursemake.workflow.summary import Summary

CONTRACTS = {
    "course": Settings, "overlay": Overlay, "teaching": Policy, "signoffs": Signoffs,
    "document": Document, "checklist": Checklist, "lesson": Lesson, "plan": Plan, "map": Graph,
    "quiz": Quiz, "cards": Cards, "search": SearchEntry, "outline": Outline, "summary": Summary,
    "domain": Domain, "manifest": Manifest, "credits": Credits, "export-report": Report,
    "task": Task, "result": Result, "exercise": ExerciseFile, "proof": Proof, "audit": Audit,
    "governance": Governance, "trace": Line, "reply": Recording, "settings": Personal,
    "pulled": Pulled, "verdict": Verdict, "draft": Draft, "learner": Export,
    "host": Address, "host-keys": Keys, "learner-model": LearnerModel, "fit-report": FitReport,
    "simulated": Simulated, "bench": Benchmark, "dialogue-transcripts": dialogues.Transcripts,
    "dialogues": dialogues.Report, "candidate": Candidate, "generation": Generation,
    "evolution": Evolution, "policy-history": History, "finetune-manifest": DataManifest,
    "prompt-evolution": PromptEvolution, "cascade": Order, "capture-tries": Tries,
    "service-usage": Usage, "baseline": Baseline, "release": Release,
}  # fmt: skip

if __name__ == "__main__":
    folder = Path(__file__).parent.parent / "schemas"
    folder.mkdir(exist_ok=True)
    for name, model in CONTRACTS.items():
        written = json.dumps(schema(model), ensure_ascii=False, indent=1)
        (folder / f"{name}.schema.json").write_text(written + "\n", "utf-8")
