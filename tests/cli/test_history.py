import json
from pathlib import Path

import pytest

from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.command import factaudit
from tests.support.site import Site, as_json, html
from tests.support.stored import save_run

CLAIM = "The Orlen ferry carries 40 cars."


def test_history_lists_finds_shows_and_deletes():
    assert "No runs are stored" in factaudit("history").err
    with Store(Settings()) as store:
        ferry = save_run(store, "The \x1b[2J Zyxwv ferry sank.", names=["Orlen Line"])
        bridge = save_run(store, "The bridge opened.", verdict="pass")

        listing = factaudit("history").out
        assert [line.split()[0] for line in listing.splitlines()] == [bridge, ferry] and "\x1b" not in listing
        for filters in (["zyxwv", "SANK"], ["--verdict", "fail"], ["--entity", "orlen line"]):
            assert [run["id"] for run in json.loads(factaudit("history", "--json", *filters).out)] == [ferry]
        assert json.loads(factaudit("show", bridge, "--json").out)["verdict"] == "pass"

        assert factaudit("delete", ferry, "slip").status == 1 and factaudit("show", ferry).status == 0
        assert factaudit("delete", ferry).status == 0
        assert "There is no run" in factaudit("show", ferry).err
        assert not any(b"zyxwv" in file.read_bytes().lower() for file in Settings().home.iterdir())


@pytest.mark.slow
def test_a_replay_needs_neither_the_network_nor_the_keys_nor_the_files(monkeypatch):
    evidence = Path("harbour.txt")
    evidence.write_text("The harbour of Orlen opened in 1911.")
    with Site({"/ferry": html("The ferry", CLAIM, "It crosses the sound in half an hour, in any weather.")}) as site:
        site.routes["/search"] = as_json(
            {"results": [{"url": f"{site.url}/ferry", "title": "Ferry", "content": CLAIM}]}
        )
        with monkeypatch.context() as then:
            then.setenv("FACTAUDIT_TAVILY_URL", site.url)
            then.setenv("TAVILY_API_KEY", "tvly-0123456789")
            text = f"{CLAIM} The harbour of Orlen opened in 1911."
            first = json.loads(factaudit("check", text, "--evidence", evidence, "--allow-private", "--json").out)
        assert [claim["verdict"] for claim in first["claims"]] == ["verified"] * 2
        evidence.unlink()
        site.requests.clear()

        again = factaudit("replay", first["run_id"], "--json")
        assert [json.loads(again.out)[part] for part in ("claims", "sources")] == [first["claims"], first["sources"]]
        assert "Nothing changed" in again.err and site.requests == []

    assert f"Claim “{CLAIM}”: verified -> not_checked" in factaudit("replay", first["run_id"], "--skip", "claims").out
    assert len(factaudit("history").out.splitlines()) == 1
    assert not any(b"tvly-0123" in file.read_bytes() for file in Settings().home.glob("runs.*"))
