import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import islice

import httpx2
import pytest

SERVE = [sys.executable, "-m", "factaudit", "serve"]
STREAM = {"Accept": "text/event-stream"}

pytestmark = pytest.mark.slow


@contextmanager
def serving(log, *options):
    with (
        log.open("w") as errors,
        subprocess.Popen([*SERVE, "--port", "0", *options], stdout=subprocess.PIPE, stderr=errors, text=True) as server,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx2.Client(base_url=address, trust_env=False, timeout=120) as client:
                yield server, client
        finally:
            server.terminate()


def test_its_worker_checks_a_text_and_the_log_holds_none_of_it(tmp_path):
    case = {
        "command": "check",
        "text": "The Tessaly tram opened in 2025.",
        "evidence": [{"text": "The Tessaly tram opened in 2025, after four years of work."}],
    }
    with serving(tmp_path / "log") as (server, client):
        address = client.post("/api/v1/runs", json=case).headers["location"]
        with client.stream("GET", f"{address}/events", headers=STREAM) as stream:
            lines = set(islice(stream.iter_lines(), 3_000))  # an idle stream never ends, but does send lines
        assert {"event: claim", "event: end"} <= lines
        assert client.get(f"{address}/report").json()["verdict"] == "pass"
    assert server.returncode == 0
    log = (tmp_path / "log").read_text()
    assert address.split("/")[-1] in {json.loads(line).get("run_id") for line in log.splitlines()}
    assert "Tessaly" not in log


def test_ctrl_c_ends_open_streams_and_exits_cleanly(tmp_path):
    with serving(tmp_path / "log", "--no-worker") as (server, client):
        address = client.post("/api/v1/runs", json={"command": "score", "text": "Hello."}).headers["location"]
        with client.stream("GET", f"{address}/events", headers=STREAM) as stream:
            server.send_signal(signal.SIGINT)
            stream.read()
        assert server.wait() == 0
    assert '"error"' not in (tmp_path / "log").read_text()


def test_a_port_in_use_is_said_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = subprocess.run([*SERVE, "--port", str(taken.getsockname()[1])], capture_output=True, text=True)
    assert result.returncode == 1
    assert re.fullmatch(r"Error: Cannot listen on .* --port .*\n", result.stderr)
