"""How long an editor waits for the second check of a 1,000-word draft, in the running server.

python benchmarks/second_check.py [--edits 5]

Starts `factaudit serve` on loopback, with its own worker and a new home, and checks an invented draft against ten
invented sources with the real models. Then it mends one wrong figure at a time and checks again. Each time runs from
sending the edit until the new report's page has arrived, so it includes the queue and the store.
Exits 1 where the median is 2 s or more.
"""

import argparse
import statistics
import sys
import time
from collections import defaultdict

import httpx2
from server import serving

MOST_SECONDS = 2
PAUSE_SECONDS, PATIENCE_SECONDS = 0.1, 900
RUNS = "/api/v1/runs"
TOWNS = (
    "Orlen",
    "Tessaly",
    "Aldmouth",
    "Skerrin",
    "Tolland",
    "Brackwater",
    "Elmsby",
    "Norhaven",
    "Quarley",
    "Wexcombe",
)
CHAIRS = ("Brenn", "Voss", "Hart", "Kamm", "Olow", "Drew", "Frey", "Agar", "Lind", "Orr")


def cars(number: int, *, mended: bool = True) -> str:
    return f"The {TOWNS[number]} ferry carries {40 + 3 * number + (0 if mended else 25)} cars on each crossing."


def section(number: int) -> str:
    town = TOWNS[number]
    return (
        f"## {town}\n\n"
        f"The harbour at {town} reopened in {2011 + number} after a winter storm destroyed its outer wall. "
        f"Rebuilding the wall cost £{12 + number} million, and the county paid for most of the work. "
        f"{cars(number, mended=False)} "
        f"Last year the port of {town} handled {210 + 17 * number},000 passengers, more than in any earlier year.\n\n"
        f"Ida {CHAIRS[number]}, who chairs the harbour board, said that fares would stay the same until next spring. "
        f"The {town} board employs {31 + 4 * number} people, and it trains {3 + number} apprentices each summer. "
        f"Fishing boats in {town} now land their catch at a new quay on the northern side."
    )


def source(number: int) -> dict[str, str]:
    town = TOWNS[number]
    text = (
        f"A winter storm destroyed the outer wall of {town} harbour, which reopened in {2011 + number}. "
        f"The wall was rebuilt for £{12 + number} million. The county paid for most of it. "
        f"Dredging goes on each autumn, when the channel silts up. {cars(number)} "
        f"With {210 + 17 * number},000 passengers, last year was the busiest that the port of {town} has had.\n\n"
        f"The chair of the harbour board, Ida {CHAIRS[number]}, said fares will not change until next spring. "
        f"The board in {town} has {31 + 4 * number} employees and trains {3 + number} apprentices every summer. "
        f"A new quay on the northern side is where {town}'s fishing boats now land their catch."
    )
    return {"title": f"{town} harbour: annual report", "text": text}


def wait_for_page(client: httpx2.Client, path: str, body: dict[str, object]) -> tuple[str, float]:
    """The new run's id, and the seconds until its report's page had arrived."""
    start = time.perf_counter()
    run = client.post(path, json=body).raise_for_status().json()
    while run["status"] in ("queued", "running") and time.perf_counter() - start < PATIENCE_SECONDS:
        time.sleep(PAUSE_SECONDS)
        run = client.get(f"{RUNS}/{run['id']}").json()
    if run["status"] != "done":
        sys.exit(f"The run is {run['status']}. {run['error'] or ''}")
    client.get(f"/runs/{run['id']}").raise_for_status()
    return run["id"], time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--edits", type=int, default=5, choices=range(1, len(TOWNS) + 1))
    edits = parser.parse_args().edits
    text = "\n\n".join(map(section, range(len(TOWNS))))
    waits, shares = [], defaultdict(list)
    with serving() as address, httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
        case = {"command": "check", "text": text, "evidence": [source(number) for number in range(len(TOWNS))]}
        run_id, first = wait_for_page(client, RUNS, case)
        for number in range(edits):
            text = text.replace(cars(number, mended=False), cars(number))
            run_id, seconds = wait_for_page(client, f"{RUNS}/{run_id}/recheck", {"text": text})
            report = client.get(f"{RUNS}/{run_id}/report").json()
            waits.append(seconds)
            for stage, used in report["usage"]["stages"].items():
                shares[stage].append(used["seconds"])
            shares["queue, store and page"].append(seconds - report["usage"]["seconds"])

    print(f"{len(text.split()):,} words, {len(report['claims'])} claims. First check: {first:.1f} s, with loading")
    print(f"{edits} further checks: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")
    print("; ".join(f"{name} {statistics.median(times):.2f} s" for name, times in shares.items()))
    return int(statistics.median(waits) >= MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
