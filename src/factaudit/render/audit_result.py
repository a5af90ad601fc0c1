"""An audit as its pillars, the conflicts over them and the panel's consensus."""

from collections.abc import Sequence

from factaudit.render.inert import one_or_array
from factaudit.report import Claim, Conflict, Report, overlaps


def write(reports: Sequence[Report]) -> str:
    return one_or_array([_audit_result(report) for report in reports])


def _audit_result(report: Report) -> dict[str, object]:
    return {
        "article_length": len(report.document.text),
        "pillars": [_pillar(claim, report) for claim in report.claims if claim.pillar],
        "search_results": len(report.sources),
        "conflicts": [_conflict(conflict, report) for conflict in report.conflicts],
        "consensus": _consensus(report),
    }


def _pillar(claim: Claim, report: Report) -> dict[str, object]:
    return {
        **claim.model_dump(include={"text", "importance", "claim_type", "change", "verdict", "entities"}),
        "temporal_anchors": [mention.model_dump() for mention in claim.dates],
        "quotes": [
            quote.model_dump(include={"text", "speaker", "cue", "status"})
            for quote in report.quotes
            if overlaps(quote.span, claim.span)
        ],
    }


def _conflict(conflict: Conflict, report: Report) -> dict[str, object]:
    def described(ids: Sequence[str]) -> list[object]:
        fields = {"id", "title", "url", "date", "credibility"}
        return [source.model_dump(mode="json", include=fields) for source in report.sources if source.id in ids]

    return {
        "pillar": next((claim.text for claim in report.claims if claim.id == conflict.claim), conflict.claim),
        "conflict_type": conflict.kind,
        "reason": conflict.reason,
        "supporting_count": len(conflict.supporting),
        "opposing_count": len(conflict.opposing),
        "supporting_sources": described(conflict.supporting),
        "opposing_sources": described(conflict.opposing),
    }


def _consensus(report: Report) -> dict[str, object]:
    votes = sorted(report.panel.votes if report.panel else [], key=lambda vote: vote.turn)
    last_votes = {vote.agent: vote for vote in votes}
    return {
        "consensus": {
            "verdict": report.verdict,
            "confidence": report.confidence,
            "consensus_percentage": round(report.panel.agreement * 100, 1) if report.panel else None,
            "agent_count": len(last_votes),
            "reasoning": report.summary,
            "decided_by": report.decided_by,
        },
        "initial_verdicts": [vote.model_dump() for vote in votes if vote.turn == 0],
        "final_verdicts": [vote.model_dump() for vote in last_votes.values()],
        "debate_turns": votes[-1].turn if votes else 0,
    }
