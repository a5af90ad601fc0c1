import base64
import json
import logging
import subprocess
import sys

import pytest

from factaudit.run import Event
from tests.support.reports import sample_report
from tests.support.web import running_site

RUNS = "/api/v1/runs"
CASE = {"command": "check", "text": "The tram opened in May."}


def upload(name, content):
    return {"name": name, "content": base64.b64encode(content).decode()}


def test_a_run_from_submission_to_deletion(site):
    accepted = site.client.post(RUNS, json=CASE | {"thoroughness": "basic", "evidence": [{"text": "It did."}]})
    run_id, address = accepted.json()["id"], accepted.headers["location"]
    assert (accepted.status_code, site.client.get(address).json()["status"]) == (202, "queued")
    request = site.store.runs.request(run_id)
    assert (request.options, request.case.evidence[0].text) == ({"thoroughness": "basic"}, "It did.")
    assert site.client.get(f"{address}/report").status_code == 409

    site.store.runs.finish(run_id, sample_report())
    assert site.client.get(f"{address}/report").json()["verdict"] == "misleading"
    assert site.client.get(f"{address}/report?format=markdown").text.startswith("# Tessaly Bay")
    assert site.client.get(f"{address}/report?format=yaml").status_code == 422
    assert [run["id"] for run in site.client.get(RUNS, params={"q": "night BUS"}).json()] == [run_id]
    assert site.client.get(RUNS, params={"entity": "Elsewhere"}).json() == []

    assert site.client.delete(address).status_code == 204
    assert site.client.get(address).status_code == 404


def test_cancel(site):
    run_id = site.queued()
    assert site.client.post(f"{RUNS}/{run_id}/cancel").json()["status"] == "cancelled"
    assert "cancelled" in site.client.get(f"{RUNS}/{run_id}/report").json()["error"]


def test_an_idempotency_key_gives_one_run(site):
    key = {"Idempotency-Key": "draft-7"}
    first, again = (site.client.post(RUNS, json=CASE, headers=key).json()["id"] for _ in range(2))
    assert first == again
    assert site.client.post(RUNS, json=CASE | {"text": "Another."}, headers=key).status_code == 409


def test_events_as_a_list_and_as_a_stream_that_resumes_and_ends(site):
    run_id = site.queued()
    address = f"{RUNS}/{run_id}/events"
    for stage in ("intake", "research"):
        site.store.events.add(run_id, Event("stage", stage))
    assert [event["message"] for event in site.client.get(address, params={"after": 1}).json()] == ["research"]

    with site.client.stream("GET", address, headers={"Accept": "text/event-stream", "Last-Event-ID": "1"}) as stream:
        data = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(data)["message"] == "research"
        site.store.events.add(run_id, Event("claim", "", sample_report().claims[0]))
        site.store.runs.finish(run_id, sample_report())
        claim, end = data
    assert (claim["claim"]["verdict"], end["status"]) == ("verified", "done")


def test_uploads_are_read_and_their_names_never_opened(site, tmp_path):
    (tmp_path / "notes.txt").write_text("On the server.")
    draft = upload(str(tmp_path / "notes.txt"), "Die Straßenbahn fährt.".encode("utf-16"))
    records = upload("facts.jsonl", b'{"text": "One."}\nbroken\n{"text": "Two."}\n')
    run = site.client.post(RUNS, json={"command": "check", "upload": draft, "evidence_uploads": [records]}).json()
    request = site.store.runs.request(run["id"])
    assert (request.document.text, request.document.path) == ("Die Straßenbahn fährt.", "notes.txt")
    assert request.case.file is None
    assert [page.text for page in request.case.evidence] == ["One.", "Two."]
    assert "line 2 was left out" in request.warnings[0]


def test_mails_and_transcripts_are_evidence_but_the_draft_is_not(site):
    draft = upload("post.md", b"The tram opened.")
    evidence = [
        upload("a.eml", b"From: Ada <ada@tram.example>\n\nIt opened."),
        upload("a.vtt", b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada>It runs."),
        upload("post.fixed.md", b"The tram shut."),
        draft,
    ]
    run = site.client.post(RUNS, json={"command": "check", "upload": draft, "evidence_uploads": evidence}).json()
    pages = site.store.runs.request(run["id"]).case.evidence
    assert [page.text for page in pages] == ["From: Ada <ada@tram.example>\n\nIt opened.", "Ada: It runs."]


def test_bad_submissions_are_refused_in_one_line(site):
    faults = {
        "file": {"command": "check", "file": "draft.md"},
        "urls": CASE | {"urls": {"searxng": site.url}},
        "llm": CASE | {"llm": "openai:any"},
        "evidence": CASE | {"evidence": ["sources/"]},
        "url": {"command": "check", "url": "file:///draft.md"},
        "give a text": {"command": "check"},
        "not both": CASE | {"upload": upload("a.md", b"Hello.")},
        "empty": CASE | {"text": " \n"},
        "base64": {"command": "check", "upload": {"name": "a.md", "content": "?"}},
        "a.pdf": {"command": "check", "upload": upload("a.pdf", b"%PDF-1.7 cut short")},
        "title": CASE | {"title": "\ud83d"},
        "text": CASE | {"evidence": [{"text": "\ud83d"}]},
    }
    for cause, body in faults.items():
        response = site.client.post(RUNS, content=json.dumps(body), headers={"Content-Type": "application/json"})
        assert response.status_code == 422, cause
        assert cause in response.json()["error"]
    assert site.client.get(RUNS).json() == []


def test_limits_are_named():
    with running_site(max_queue=1, max_characters=100, max_megabytes=0.01) as site:
        long_text = site.client.post(RUNS, json=CASE | {"text": "word " * 30})
        declared = site.client.post(RUNS, json=CASE | {"text": "x" * 20_000})
        chunked = site.client.post(RUNS, content=iter([b" " * 6_000] * 2), headers={"Content-Type": "application/json"})
        site.queued()
        one_too_many = site.client.post(RUNS, json=CASE)
    for response, status, setting in (
        (long_text, 413, "max_characters"),
        (declared, 413, "max_megabytes"),
        (chunked, 413, "max_megabytes"),
        (one_too_many, 429, "max_queue"),
    ):
        assert response.status_code == status
        assert setting in response.json()["error"].lower()
    assert one_too_many.headers["retry-after"]


def test_health_metrics_and_logs_hold_no_user_text(site, caplog):
    caplog.set_level(logging.DEBUG, "factaudit.web")
    run_id = site.client.post(RUNS, json=CASE).json()["id"]
    site.client.get(f"{RUNS}/{run_id}")
    site.client.get(f"{RUNS}/tram", params={"q": "tram"})
    assert site.client.get("/healthz").status_code == 200
    assert site.client.get("/readyz").json() == {"status": "ready", "workers": 0}
    metrics = site.client.get("/metrics").text
    assert 'route="/api/v1/runs/{run_id}",status="200"' in metrics
    logged = str([vars(record) for record in caplog.records if record.name.startswith("factaudit")])
    assert run_id in logged
    assert "tram" not in metrics + logged


def test_a_broken_database_is_not_ready_but_alive(site):
    with site.store.database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE runs RENAME TO lost")
    assert [site.client.get(path).status_code for path in ("/healthz", "/readyz", RUNS)] == [200, 503, 503]


def test_the_routes_of_version_1(site):
    paths = site.client.get("/api/v1/openapi.json").json()["paths"]
    assert {(method, path.removeprefix(RUNS)) for path in paths for method in paths[path]} == {
        ("post", ""),
        ("get", ""),
        ("get", "/{run_id}"),
        ("delete", "/{run_id}"),
        ("get", "/{run_id}/events"),
        ("get", "/{run_id}/report"),
        ("post", "/{run_id}/cancel"),
        ("get", "/{run_id}/sources/{source_id}"),
        ("patch", "/{run_id}/decisions"),
        ("get", "/{run_id}/draft"),
        ("post", "/{run_id}/recheck"),
        ("get", "/{run_id}/changes"),
    }


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(site):
    site.finished(sample_report())
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    arguments = ["run", f"{site.url}/api/v1/openapi.json", "--checks", checks, "--max-examples", "10", "--seed", "1"]
    arguments += ["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all", "--request-timeout", "60"]
    result = subprocess.run([sys.executable, "-m", "schemathesis.cli", *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 12" in result.stdout
