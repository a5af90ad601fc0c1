"""How long a full audit takes when it has to search, and how many searches it makes.

python benchmarks/research.py [--latency 0.5]

An invented article of 11,000 characters is audited twice by the installed command, model loading included.
The search service and eight news sites are servers on loopback, and each request to them waits `--latency` seconds.
Exits 1 where the first run takes over 25 seconds or 25 searches, or the second run searches at all.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.site import Reply, Request, Site, as_json, html

CHARACTERS, SITES, PAGES_OF_A_SITE, FACTS_OF_A_PAGE = 11_000, 8, 6, 25
MOST_SECONDS, MOST_SEARCHES = 25, 25
TITLE = "Varnholt province approved a flood barrier on the river Ouma"
LEAD = "The provincial assembly of Varnholt approved a flood barrier on the river Ouma on 4 March 2026."
PLACES = [start + end for start in ("Ask", "Brenn", "Dral", "Eld", "Fjor", "Grim") for end in ("by", "vik", "sund")]
FACTS = [
    ("The council of {} has set aside ${},000 for new pumps.", "New pumps will get ${1},000 from the council of {0}."),
    ("Engineers raised {1} metres of dyke in {0} last autumn.", "In {}, {} metres of dyke were raised last autumn."),
    ("The flood of 2023 damaged {1} houses in {0}.", "{} saw {} houses damaged in the flood of 2023."),
    ("A survey in {} counted {} cellars below the level of the river.", "{} has {} cellars below river level."),
    ("Farmers around {} lost {} hectares of barley to the water.", "Water ruined {1} hectares of barley around {0}."),
    ("The fire brigade of {} trained {} volunteers to fill sandbags.", "{1} volunteers in {0} got sandbag training."),
    ("Insurers paid {1} claims from shop owners in {0}.", "Shop owners in {} had {} insurance claims paid."),
    ("The harbour of {} stayed closed for {} hours after the storm.", "The storm shut {} harbour for {} hours."),
    ("Schools in {} moved {} pupils to buildings on higher ground.", "{1} pupils in {0} were moved to higher ground."),
    ("Residents of {} sent {} objections to the planning office.", "Planners received {1} objections from {0}."),
    ("Workers planted {1} willows on the river bank at {0}.", "The bank at {} was planted with {} willows."),
]


def invent() -> tuple[str, list[list[str]]]:
    """The article, and the sentences of each news page. A third of its facts are on no page."""
    pick = random.Random(0)
    facts = [(wordings, place, pick.randint(20, 900)) for place in PLACES for wordings in FACTS]
    pick.shuffle(facts)
    article, reported = LEAD, []
    for number, ((ours, theirs), place, figure) in enumerate(facts):
        if len(article) < CHARACTERS:
            article += (" " if number % 4 else "\n\n") + ours.format(place, figure)
        if number % 3:
            reported.append(theirs.format(place, figure))
    pages = [pick.sample(reported, FACTS_OF_A_PAGE) for _ in range(SITES * PAGES_OF_A_SITE)]
    for page in pages[:: SITES + 1]:
        page.insert(0, "Varnholt's provincial assembly approved a flood barrier on the Ouma on 4 March 2026.")
    return article + "\n", pages


class World:
    """A search service that speaks SearXNG's JSON, and the sites that it finds."""

    def __init__(self, pages: list[list[str]], latency: float, servers: ExitStack) -> None:
        self.latency, self.pages = latency, pages
        self.sites = [servers.enter_context(Site({"*": self.page})) for _ in range(SITES)]
        self.engine = servers.enter_context(Site({"/search": self.search}))

    def page(self, request: Request) -> Reply:
        time.sleep(self.latency)
        sentences = self.pages[int(request.path.removeprefix("/news/"))]
        return html("Flood defences", *(" ".join(sentences[at : at + 3]) for at in range(0, len(sentences), 3)))

    def search(self, request: Request) -> Reply:
        time.sleep(self.latency)
        asked = set(re.findall(r"\w+", request.query["q"].lower()))

        def overlap(sentence: str) -> int:
            return len(asked.intersection(re.findall(r"\w+", sentence.lower())))

        snippets = {number: max(page, key=overlap) for number, page in enumerate(self.pages)}
        best = sorted(snippets, key=lambda number: -overlap(snippets[number]))[:8]
        results = [{"url": f"{self.sites[n % SITES].url}/news/{n}", "content": snippets[n]} for n in best]
        return as_json({"results": results})


def audit(name: str, article: Path, world: World) -> tuple[float, int]:
    command = [sys.executable, "-m", "factaudit", "audit", str(article), "--title", TITLE, "--json"]
    settings = {"FACTAUDIT_HOME": str(article.parent / "home"), "FACTAUDIT_SEARXNG_URL": world.engine.url}
    for server in (world.engine, *world.sites):
        server.requests.clear()
    start, before = time.monotonic(), os.times()
    done = subprocess.run(
        [*command, "--sources", "searxng", "--offline", "--allow-private"],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    seconds, cpu = time.monotonic() - start, os.times().children_user - before.children_user
    if done.returncode:
        sys.exit(done.stderr)
    report, searches = json.loads(done.stdout), len(world.engine.requests)
    print(
        f"{name}: {seconds:.1f} s ({cpu:.1f} s of CPU), {searches} searches, {report['usage']['pages']} pages fetched"
    )
    print(f"  {report['verdict']}; claims: { ({verdict: n for verdict, n in report['coverage'].items() if n}) }")
    print(f"  seconds by stage: { ({stage: used['seconds'] for stage, used in report['usage']['stages'].items()}) }")
    return seconds, searches


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--latency", type=float, default=0.5)
    latency = parser.parse_args().latency
    text, pages = invent()
    print(f"An article of {len(text):,} characters, and {len(pages)} pages on {SITES} sites.")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        article, world = Path(folder) / "article.md", World(pages, latency, servers)
        article.write_text(text, encoding="utf-8")
        seconds, searches = audit("first run", article, world)
        _, repeated = audit("second run", article, world)
    return int(seconds > MOST_SECONDS or searches > MOST_SEARCHES or repeated > 0)


if __name__ == "__main__":
    sys.exit(main())
