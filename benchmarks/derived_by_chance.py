"""How often is a random figure "derived" from the sources' numbers?

    python benchmarks/derived_by_chance.py

Each figure of the sound sentences in evaluation/open.jsonl is replaced by random ones, from half its size to twice
its size and with as many digits. The share that code then accepts as the result of a sum should stay under 2%.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from factaudit.entail import Reader
from factaudit.entail.checks.figures import check_figures
from factaudit.models import load_models
from factaudit.report import Claim, Document, Page, overlaps
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.text.figures import find_figures
from factaudit.text.prose import prose_of
from factaudit.understand.claims import extract_claims
from factaudit.understand.parse import parse

DRAFTS = Path(__file__).parent.parent / "evaluation/open.jsonl"
TRIES = 3
SETTINGS = Settings(offline=True, cache=False)


def with_random_figures(claim: Claim) -> Iterator[tuple[Claim, tuple[int, int]]]:
    pick = random.Random(claim.text)
    for figure in find_figures(claim.text, "en"):
        digits = re.compile(r"\d[\d,]*(?:\.(\d+))?").match(claim.text, figure.number_span[0])
        if not digits or figure.kind == "ordinal" or not figure.value:
            continue
        old, places = float(digits[0].replace(",", "")), len(digits[1] or "")
        step = figure.step * old / abs(figure.value) if old >= 100 else 10**-places
        for _ in range(TRIES):
            new = round(old * 2 ** pick.uniform(-1, 1) / step) * step
            if abs(new - old) > max(step, 0.05 * old):
                written = f"{new:,.{places}f}"
                text = claim.text[: digits.start()] + written + claim.text[digits.end() :]
                yield claim.model_copy(update={"text": text}), (digits.start(), digits.start() + len(written))


def outcomes(case: dict) -> Iterator[tuple[str, bool]]:
    models, pages = load_models(SETTINGS), [Page(**page) for page in case["evidence"]]
    prose = prose_of(Document(text=case["text"], date=case.get("date")))
    reader = Reader(models, Run(SETTINGS), prose, "check")
    for claim in extract_claims(parse(prose, models), models):
        part = next((part for part in case["gold"]["parts"] if overlaps(claim.span, part["span"])), {})
        for altered, span in with_random_figures(claim) if part.get("label") == "sound" else ():
            checks = (check for scene in reader.scenes(altered, pages) for check in check_figures(scene))
            derived = any(one.name == "sum" and one.outcome == "agrees" and overlaps(one.span, span) for one in checks)
            yield ("worded as a sum" if part.get("kind") == "derived" else "other"), derived


if __name__ == "__main__":
    cases = map(json.loads, DRAFTS.read_text(encoding="utf-8").splitlines())
    english = [case for case in cases if "parts" in case["gold"] and case.get("language", "en") == "en"]
    counts = Counter(outcome for case in english for outcome in outcomes(case))
    for name, kinds in {"all": ("worded as a sum", "other"), "worded as a sum": ("worded as a sum",)}.items():
        hits, tries = (
            sum(counts[kind, derived] for kind in kinds for derived in flags) for flags in ([True], [True, False])
        )
        print(f"Sentences, {name}: {hits} of {tries} random figures were derived ({hits / tries:.1%}).")
