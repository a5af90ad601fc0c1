"""Whether the server keeps answering, and loses nothing, while its worker is busy.

python benchmarks/server.py [--submissions 200] [--clients 20]

Starts `factaudit serve` on loopback, with its own worker and a new home. The clients submit their shares of invented
claims, each with evidence for the real models to read. Then each asks for its oldest open run's status five times a
second, and fetches every report. Status calls count from the first finished run on, when the models are at work.
With FACTAUDIT_DATABASE_URL set, the server uses that database.
Exits 1 on any 5xx, on any lost run, or where status calls take 100 ms or more at the 95th percentile.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx2

MOST_MILLISECONDS = 100
PAUSE_SECONDS, PATIENCE_SECONDS = 0.2, 1800


@dataclass
class Measures:
    statuses: list[int] = field(default_factory=list)
    submitting: list[float] = field(default_factory=list)
    asking: list[float] = field(default_factory=list)
    reported: set[str] = field(default_factory=set)
    busy: threading.Event = field(default_factory=threading.Event)


def invent(number: int) -> dict[str, object]:
    """No two are alike, since the models never read a pair of sentences twice."""
    claim = f"Ferry number {number} of the Orlen Line carried {300 + number} cars across the sound last winter."
    page = (
        f"The Orlen Line has published its winter figures. Its ferry number {number} took {300 + number + number % 2} "
        "cars over the sound. Storms kept the fleet in harbour on nine days."
    )
    return {"command": "verify", "text": claim, "evidence": [{"text": page, "title": f"Winter report {number}"}]}


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "factaudit", "serve", "--port", "0", "--offline"]
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as log:
        environment = os.environ | {"FACTAUDIT_HOME": home}
        with subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.PIPE, stderr=log) as server:
            try:
                if not (address := re.search(r"http://[\d.]+:\d+", server.stdout.readline().decode())):
                    log.seek(0)
                    sys.exit(f"The server did not start. {log.read()}")
                yield address[0]
            finally:
                server.terminate()


def act_as_client(address: str, numbers: range, measures: Measures) -> None:
    def send(method: str, path: str, times: list[float], **request: object) -> httpx2.Response:
        start = time.perf_counter()
        response = client.request(method, f"/api/v1/runs{path}", **request)
        times.append(1000 * (time.perf_counter() - start))
        measures.statuses.append(response.status_code)
        return response

    deadline = time.monotonic() + PATIENCE_SECONDS
    with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
        answers = {number: send("POST", "", measures.submitting, json=invent(number)) for number in numbers}
        open_runs = [(number, answer.json()["id"]) for number, answer in answers.items() if answer.status_code == 202]
        while open_runs and time.monotonic() < deadline:
            number, run_id = open_runs[0]
            answer = send("GET", f"/{run_id}", measures.asking if measures.busy.is_set() else [])
            if answer.is_success and answer.json()["status"] in ("queued", "running"):
                time.sleep(PAUSE_SECONDS)
                continue
            measures.busy.set()
            open_runs.pop(0)
            report = send("GET", f"/{run_id}/report", [])
            if report.is_success and report.json()["document"]["text"] == invent(number)["text"]:
                measures.reported.add(run_id)


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--submissions", type=int, default=200)
    parser.add_argument("--clients", type=int, default=20)
    given, measures = parser.parse_args(), Measures()
    shares = [range(first, given.submissions, given.clients) for first in range(given.clients)]
    with serving() as address, ThreadPoolExecutor(given.clients) as pool:
        start = time.monotonic()
        list(pool.map(lambda numbers: act_as_client(address, numbers, measures), shares))
        seconds = time.monotonic() - start

    faults, lost = sum(status >= 500 for status in measures.statuses), given.submissions - len(measures.reported)
    print(f"{given.submissions} submissions from {given.clients} clients in {seconds:.0f} s, model loading included")
    print(f"lost: {lost}; 5xx: {faults}; all statuses: {dict(Counter(measures.statuses))}")
    for name, times in (("submissions", measures.submitting), ("status calls", measures.asking)):
        print(f"{len(times)} {name}: median {statistics.median(times):.0f} ms, p95 {p95(times):.0f} ms")
    return int(faults > 0 or lost > 0 or p95(measures.asking) >= MOST_MILLISECONDS)


if __name__ == "__main__":
    sys.exit(main())
