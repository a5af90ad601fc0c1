"""A tool-calling model in the research planner's place. It only chooses what is read: verdicts are made as usual."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from factaudit.errors import BudgetError, ServiceError, SettingsError
from factaudit.llm import LanguageModel
from factaudit.pipeline.work import Work
from factaudit.report import Claim, Page

MOST_TURNS = 8
TOLERATED_FAILURES = 0.05
RECENT_SECONDS, RECENT_RUNS = 24 * 3600, 100
_FEWEST_RUNS = 20  # with fewer, one failure alone would be over the share
_EXCERPT = 600


@dataclass
class Plan:
    pages: list[Page] = field(default_factory=list)
    subclaims: list[str] = field(default_factory=list)


class ResearchDone(BaseModel):
    subclaims: list[str] = []


class _Choice(BaseModel):
    agent: bool
    refusal: str | None = None


def plan_with_agent(work: Work, claims: Sequence[Claim]) -> Plan | None:
    """None where the staged planner is to do the research."""
    settings = work.settings
    if settings.pipeline != "agent" and not settings.agent_share:
        return None
    # Journalled, so that a replay or a resumed job takes the same way.
    choice = work.run.recall({"choice": "pipeline"}, _Choice, lambda: _choose(work), shared=False)
    if choice.refusal:
        work.run.warn(f"The staged pipeline was used: {choice.refusal}.")
    if not choice.agent or work.llm is None:
        return None
    try:
        with work.run.stage("agent"):
            plan = _converse(work, work.llm, claims)
    except ServiceError as error:
        work.run.warn(f"The agent failed, so the staged pipeline was used. {error}")
        if not isinstance(error, BudgetError):
            _note_outcome(work, failed=True)
        return None
    _note_outcome(work, failed=False)
    return plan


def suggested_pages(work: Work, claims: Sequence[Claim]) -> list[Page]:
    """With `native_search`: the pages that the provider's own search names, fetched and read like any others."""
    if not work.settings.native_search:
        return []
    if work.llm is None:
        raise SettingsError("--native-search needs a language model that can be reached. Add --llm PROVIDER:MODEL.")
    if refusal := work.llm.search_refusal():
        raise SettingsError(
            f"--native-search is refused: {refusal.rstrip('.')}. Use another provider, or leave it out."
        )
    pages = []
    with work.run.stage("native search"):
        for claim in claims:
            try:
                pages += work.web.read(work.llm.suggest_pages(claim.text), service="native search")
            except ServiceError as error:
                work.run.warn(str(error))
    return pages


def _choose(work: Work) -> _Choice:
    if work.settings.pipeline != "agent" and random.random() >= work.settings.agent_share:
        return _Choice(agent=False)
    if work.llm is None:
        return _Choice(agent=False, refusal="the agent needs a language model (--llm)")
    if not work.web.available or work.settings.thoroughness == "basic":
        return _Choice(agent=False, refusal="the agent has no web source to search")
    recent = _recent_outcomes(work)
    if sum(failed for _, failed in recent) / max(_FEWEST_RUNS, len(recent)) > TOLERATED_FAILURES:
        return _Choice(
            agent=False, refusal=f"over 5% of the last day's agent runs failed (delete {_ledger(work)} to try again)"
        )
    return _Choice(agent=True)


def _converse(work: Work, llm: LanguageModel, claims: Sequence[Claim]) -> Plan:
    plan, answered = Plan(), list[str]()

    def search(query: str) -> str:
        """Search the web. Returns the title, address and opening of each page found."""
        pages = work.web.search(query)
        answered.append(query)
        plan.pages += [page for page in pages if page not in plan.pages]
        return "\n\n".join(f"{page.title} ({page.url})\n{page.text[:_EXCERPT]}" for page in pages) or "Nothing found."

    texts = [claim.text for claim in claims]
    reply = llm.ask("agent", "agent", ResearchDone, tools=[search], max_turns=MOST_TURNS, claims=texts)
    if not answered:
        raise ServiceError("It completed no search; the model may have no tool calling.")
    plan.subclaims = reply.subclaims
    return plan


def _ledger(work: Work) -> Path:
    return work.settings.home / "agent-runs.txt"


def _recent_outcomes(work: Work) -> list[tuple[float, bool]]:
    try:
        rows = [line.split() for line in _ledger(work).read_text().splitlines()[-RECENT_RUNS:]]
        return [(float(at), word == "failed") for at, word in rows if float(at) > time.time() - RECENT_SECONDS]
    except (OSError, ValueError):
        return []


def _note_outcome(work: Work, failed: bool) -> None:
    try:
        _ledger(work).parent.mkdir(parents=True, exist_ok=True)
        with _ledger(work).open("a") as ledger:
            ledger.write(f"{time.time():.0f} {'failed' if failed else 'done'}\n")
    except OSError as error:
        work.run.warn(f"The agent's outcome could not be noted in {_ledger(work)}: {error.strerror}.")
