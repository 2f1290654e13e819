"""The coach's routes. Each answers with how the coach then stands."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Body, Depends, HTTPException

from coursemake.coach import modes
from coursemake.coach.settings import EFFECTORS
from coursemake.host.coach import forms
from coursemake.host.coach.access import person
from coursemake.host.coach.calls import Calling
from coursemake.host.coach.forms import Standing

if TYPE_CHECKING:
    from coursemake.coach.focus.control import Focus
    from coursemake.coach.service import Coach

router = APIRouter(prefix="/api/coach", tags=["coach"], dependencies=[Depends(person)])
PAGE = "/app/coach"
# These bodies may be left out.
_Asking = Annotated[forms.Asking, Body(default_factory=forms.Asking)]
_Confirmation = Annotated[forms.Confirmation, Body(default_factory=forms.Confirmation)]
_Dismissal = Annotated[forms.Dismissal, Body(default_factory=forms.Dismissal)]
_Plan = Annotated[forms.Plan, Body(default_factory=forms.Plan)]


def _focus(coach: "Coach") -> "Focus":
    from coursemake.workflow.coach_focus import focus

    return focus(coach)


@router.get("")
async def standing(calls: Calling) -> Standing:
    """The mode, the proposals that wait, the focus period and the gates. It asks no tool."""
    return await calls.look()


@router.post("/propose")
async def propose(calls: Calling, body: _Asking) -> Standing:
    """Read the sources and propose what to do. Neither quiet hours nor the cap hold it."""
    mode = modes.named(body.mode) if body.mode else None
    return await calls.change(lambda coach: coach.propose(mode), asks=True)


@router.post("/capture")
async def capture(calls: Calling, body: forms.Thought) -> Standing:
    """Route a thought."""
    return await calls.change(lambda coach: coach.capture(body.text, body.key), asks=True)


@router.post("/proposals/{id}/confirm")
async def confirm(calls: Calling, id: str, body: _Confirmation) -> Standing:
    """Carry a proposal out, once. If its tool fails, its state is `failed`."""
    return await calls.change(lambda coach: coach.confirm(id, body.text))


@router.post("/proposals/{id}/dismiss")
async def dismiss(calls: Calling, id: str, body: _Dismissal) -> Standing:
    """Turn a proposal down."""
    return await calls.change(lambda coach: coach.dismiss(id, body.reason, forever=body.forever))


@router.post("/proposals/{id}/discuss")
async def discuss(calls: Calling, id: str, body: forms.Discussion) -> Standing:
    """Talk a proposal over. Another may take its place."""
    return await calls.change(lambda coach: coach.discuss(id, body.message), asks=True)


@router.put("/gates/{effector}")
async def gate(calls: Calling, effector: str, body: forms.Gating) -> Standing:
    """Set a gate in `course.yaml`."""
    if effector not in EFFECTORS:
        raise HTTPException(404, f"There is no such effector. There are {', '.join(EFFECTORS)}.")

    def setting(coach: "Coach") -> None:
        from coursemake.workflow.coach_gates import set_gate

        coach.settings = set_gate(coach.root, effector, body.gate)
        coach.show()

    return await calls.change(setting)


@router.post("/focus/plan")
async def plan(calls: Calling, body: _Plan) -> Standing:
    """Begin to plan a focus period."""
    return await calls.change(lambda coach: _focus(coach).plan(**dict(body)))


@router.post("/focus/start")
async def start(calls: Calling, body: _Plan) -> Standing:
    """Start its timer."""
    return await calls.change(lambda coach: _focus(coach).start(**dict(body)))


@router.post("/focus/end")
async def end(calls: Calling) -> Standing:
    """End it, or leave its plan or its review."""
    return await calls.change(lambda coach: _focus(coach).end())


@router.post("/focus/review")
async def review(calls: Calling, body: forms.Retrospect) -> Standing:
    """Say whether its success condition was met."""
    return await calls.change(lambda coach: _focus(coach).review(body.met, body.note))
