"""An invented report that uses every part of the report's shape."""

import datetime as dt

from factaudit.report import Report

TEXT = """\
# Tessaly Bay tram line opens early and under budget

The Tessaly Bay tram opened on 4 May 2025, three months ahead of schedule. The line cost $240 million and has 14 stops.

Transport director Imke Varga said the trams are "the quietest in the country".
The council voted to scrap the night bus.

## What riders can expect

- Trams run every six minutes at peak times.
- Experts say that fares will *obviously* fall, according to [the fare plan](https://tessaly.example/fares).

> A depot for 30 trams is planned at Gull Point.

It is the finest thing the town has built.
"""


def span(words, text=TEXT):
    start = text.index(words)
    return start, start + len(words)


def claim(number, words, verdict, reason, *evidence, **fields):
    passages = [dict(zip(("source", "stance", "quote"), passage, strict=True)) for passage in evidence]
    known = {"id": f"c{number}", "text": words, "span": span(words), "verdict": verdict, "reason": reason}
    return known | {"confidence": 0.9, "evidence": passages} | fields


def source(source_id, title, **fields):
    return {"id": source_id, "title": title, "sha256": "0" * 64, "origin": source_id, "credibility": 0.8} | fields


def vote(agent, turn, verdict, changed=False):
    reasoning = f"The cost and the night bus decide it for the {agent}."
    cast = {"agent": agent, "turn": turn, "verdict": verdict, "changed": changed}
    return cast | {"confidence": 0.8, "reasoning": reasoning}


CLAIMS = [
    claim(
        1,
        "The Tessaly Bay tram opened on 4 May 2025",
        "verified",
        "Two sources say so.",
        ("minutes", "supports", "Passenger service on the tram began on 4 May 2025."),
        ("courier", "supports", "The first tram left Harbour Square on 4 May."),
        pillar=True,
        importance=5,
        tier="medium",
        entities=[{"text": "Tessaly Bay", "type": "GPE", "span": span("Tessaly Bay tram opened")}],
        dates=[{"text": "4 May 2025", "resolved": "2025-05-04"}],
    ),
    claim(
        2,
        "The line cost $240 million",
        "inaccurate",
        "The source gives $310 million, not $240 million.",
        ("minutes", "refutes", "The final cost of the line was $310 million."),
        pillar=True,
        truth=20,
        tier="insufficient",
        correction="The line cost $310 million",
        edits=[{"span": span("240"), "replacement": "310"}],
    ),
    claim(
        3,
        "The council voted to scrap the night bus.",
        "false",
        "The minutes record the opposite.",
        ("minutes", "refutes", "Members voted 9 to 2 to keep the night bus."),
        pillar=True,
    ),
    claim(
        4,
        "Trams run every six minutes at peak times.",
        "disputed",
        "Independent sources disagree.",
        ("courier", "supports", "At peak times a tram comes every six minutes."),
        ("riders", "refutes", "Peak trams are ten minutes apart."),
        pillar=True,
    ),
    claim(5, "A depot for 30 trams is planned at Gull Point.", "unverifiable", "No source mentions a depot."),
    claim(6, "It is the finest thing the town has built.", "opinion", "A matter of taste."),
    claim(7, "has 14 stops", "not_checked", "The search budget ran out.", text="The line has 14 stops"),
]
FINDINGS = [
    {
        "kind": "dead_link",
        "span": span("[the fare plan](https://tessaly.example/fares)"),
        "message": "The page is gone (404).",
        "suggestion": "Link to the archived copy.",
    },
    {"kind": "vague_source", "span": span("Experts say"), "message": "No expert is named.", "suggestion": "Name one."},
    {
        "kind": "timeline",
        "span": span("three months ahead of schedule"),
        "related": [span("opens early")],
        "source": "minutes",
        "message": "The minutes had scheduled the opening for April.",
    },
]


def sample_report(**changes):
    report = Report(
        id="tram",
        command="audit",
        verdict="misleading",
        confidence=0.86,
        summary="Two of the four claims that carry the story are contradicted by the council’s own minutes.",
        checked_at=dt.datetime(2025, 5, 6, 9, 30, tzinfo=dt.UTC),
        versions={"factaudit": "0.1.0", "models": {"stance": "an-nli-model"}},
        document={
            "title": "Tessaly Bay tram line opens early and under budget",
            "text": TEXT,
            "date": "2025-05-05",
            "path": "drafts/tram.md",
        },
        claims=CLAIMS,
        findings=FINDINGS,
        sources=[
            source("minutes", "Council minutes, May", date="2025-05-02", name="minutes.md", primary=True),
            source("courier", "First tram rolls", url="https://courier.example/tram", service="searxng"),
            source("copy", "First tram rolls (wire)", url="https://wire.example/1", origin="courier"),
            source("riders", "Riders’ log", url="https://riders.example/log", credibility=0.45, snippet_only=True),
        ],
        links=[
            {
                "url": "https://tessaly.example/fares",
                "span": FINDINGS[0]["span"],
                "status": "dead",
                "reason": "404",
                "archived": "https://archive.example/fares",
            }
        ],
        citations=[{"text": "Varga (2024)", "span": span("Imke Varga"), "status": "mismatch", "reason": "Year 2023."}],
        quotes=[
            {
                "text": "the quietest in the country",
                "speaker": "Imke Varga",
                "span": span("the quietest in the country"),
                "status": "altered",
                "original": "among the quietest in the county",
                "source": "courier",
            }
        ],
        conflicts=[
            {
                "claim": "c4",
                "kind": "source_disagreement",
                "supporting": ["courier"],
                "opposing": ["riders"],
                "reason": "Six minutes against ten, for the same week.",
            }
        ],
        scopes=[{"id": "s1", "name": "Construction", "kind": "period", "truth": 55, "claims": ["c1", "c2"]}],
        arithmetic={"terms": [{"claim": "c2", "truth": 20, "weight": 0.9}], "steps": ["Weighted mean: 20."]},
        omission={
            "score": 0.33,
            "missing": [
                {
                    "text": "Two stops are not yet open.",
                    "evidence": [{"source": "courier", "stance": "supports", "quote": "Two stops open in autumn."}],
                }
            ],
        },
        factors={
            "political_affiliation": {"score": 1.2, "explanation": "No partisan wording."},
            "clickbait": {"score": 2.0, "explanation": "The headline states its news."},
            "sensationalism": {"score": 4.4, "explanation": "Some superlatives.", "spans": [span("the finest thing")]},
            "title_body_alignment": {"score": 7.1, "explanation": "The body names no budget."},
            "sentiment": {"score": 3.0, "explanation": "Mildly approving."},
            "toxicity": {"score": None, "explanation": "The model is not available."},
        },
        scores={"combined_veracity": 3.4, "overall_assessment": "Mostly sober.", "consistency": 0.9, "quality": 7.5},
        panel={
            "agreement": 1.0,
            "votes": [
                vote("auditor", 0, "misleading"),
                vote("skeptic", 0, "inconclusive"),
                vote("auditor", 1, "misleading"),
                vote("skeptic", 1, "misleading", changed=True),
            ],
        },
        references=[
            {"id": "1", "citation": "Courier (2025). First tram rolls.", "url": "https://courier.example/tram"}
        ],
        usage={
            "stages": {"research": {"calls": 3, "seconds": 2.5}},
            "searches": 3,
            "seconds": 4.2,
            "services": ["searxng"],
        },
        warnings=["Wikipedia did not answer."],
    )
    report = Report.model_validate(report.model_dump() | changes)
    report.count_coverage()
    return report


def report_full_of(text):
    """The sample, with `text` added to every string that a document, a source or a model could have written."""
    written = {"text", "title", "quote", "reason", "correction", "message", "suggestion", "summary", "speaker"}
    written |= {"original", "explanation", "reasoning", "overall_assessment", "citation", "name", "path", "agent"}
    written |= {"warnings", "steps", "url", "archived", "services"}

    def planted(value, field=""):
        if isinstance(value, dict):
            return {name: planted(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [planted(part, field) for part in value]
        return f"{text} {value} {text}" if isinstance(value, str) and field in written else value

    return Report.model_validate(planted(sample_report().model_dump()))
