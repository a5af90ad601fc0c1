"""How long `score` takes on an article of 5,000 characters, once the models are loaded.

python benchmarks/score.py

Exits 1 where it takes 4 s or more.
"""

import sys
import time
from pathlib import Path

import factaudit

EXAMPLES = Path(__file__).parent.parent / "examples"
TOWNS = ("Aldmouth", "Brenholt", "Carrow", "Dunmere", "Elsfleet", "Farndon", "Gorsey", "Hallam")


def main() -> int:
    settings = factaudit.Settings(offline=True, save=False, cache=False)
    factaudit.score(EXAMPLES / "sources/council-minutes.md", settings=settings)
    story = (EXAMPLES / "article.md").read_text(encoding="utf-8").split("---")[-1]
    # Each copy's sentences differ, so that no remembered result stands in for the work.
    text = "".join(story.replace(".", f" in {town}.") for town in TOWNS)[:5000]
    start = time.perf_counter()
    factaudit.score(text, title="Council approves tidal barrier", settings=settings)
    seconds = time.perf_counter() - start
    print(f"{len(text):,} characters scored in {seconds:.1f} s")
    return int(seconds >= 4)


if __name__ == "__main__":
    sys.exit(main())
