"""How fast the evidence library indexes and searches, on generated documents.

python benchmarks/library.py [--documents 50000]

Exits 1 where indexing takes a minute or more, or a query 50 ms or more.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from factaudit.models import load_models
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries

VOCABULARY, SENTENCES, QUERIES = 100_000, 10, 300
SYLLABLES = [onset + vowel for onset in "bdfgklmnprstvz" for vowel in "aeiou"]


def write_documents(path: Path, count: int) -> dict[str, str]:
    """Abstracts of 200 words, whose frequencies follow Zipf's law. Returns one sentence of some, by their id."""
    pick = random.Random(0)
    words = ["".join(pick.choices(SYLLABLES, k=pick.randint(2, 4))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    asked, queries = set(pick.sample(range(count), min(count, QUERIES))), {}
    with path.open("w") as file:
        for number in range(count):
            sentences = [f"The {' '.join(pick.choices(words, cum_weights=weights, k=19))}." for _ in range(SENTENCES)]
            print(json.dumps({"id": number, "text": " ".join(sentences)}), file=file)
            if number in asked:
                queries[str(number)] = pick.choice(sentences)
    return queries


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=50_000)
    count = parser.parse_args().documents
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(evidence=[Path(folder, "documents.jsonl")], home=Path(folder, "home"), libraries=[])
        queries = write_documents(settings.evidence[0], count)
        openings = []
        for _ in range(2):
            start = time.perf_counter()
            [library] = open_libraries(settings, load_models(settings), print)
            openings.append(time.perf_counter() - start)
        times, first = [], 0
        for wanted, query in queries.items():
            start = time.perf_counter()
            pages = library.search(query, "en", 10)
            times.append(1000 * (time.perf_counter() - start))
            first += pages[0].id == wanted
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{count:,} documents: indexed in {openings[0]:.1f} s, opened from the cache in {openings[1]:.2f} s")
    print(f"{len(times)} queries: median {median:.1f} ms, 95th percentile {slow:.1f} ms, right page first for {first}")
    return int(openings[0] >= 60 or slow >= 50)


if __name__ == "__main__":
    sys.exit(main())
