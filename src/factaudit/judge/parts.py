"""When a sentence's clauses take its place in the report."""

from collections.abc import Sequence

from factaudit.report import ACCUSING, Claim


def say_more(parts: Sequence[Claim], whole: Claim) -> bool:
    """True if they show which words fail, or that each holds by itself. They never excuse a proven fault."""
    verdicts = {part.verdict for part in parts}
    if whole.verdict in ACCUSING:
        return (
            whole.verdict in verdicts
            or "inaccurate" in verdicts
            or (whole.verdict == "false" and verdicts == {"verified"})
        )
    if whole.verdict == "disputed":
        return "disputed" in verdicts
    return not verdicts <= {"unverifiable", "opinion"}
