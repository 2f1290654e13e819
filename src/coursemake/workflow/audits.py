"""The whole audit of a trace or a cascade, with the result and the patch that lie beside it."""

from pathlib import Path

from coursemake.core.audit import Audit, audit, intact
from coursemake.core.errors import GateError
from coursemake.core.traces import altered, result_head


def audited(path: Path) -> Audit:
    """That of a trace's file, or of a cascade's folder."""
    if path.is_dir():
        from coursemake.workflow.cascade_audit import audit_with_result

        return audit_with_result(path)
    try:
        found = audit(path, result_head(path))
    except GateError as error:
        found = audit(path)
        return found.replace(passed=False, faults=(*found.faults, str(error)))
    if not (found.passed and found.state):
        return found
    faults = tuple(altered(path, [line.event for line in intact(path)[0]]))
    return found.replace(passed=not faults, faults=faults)
