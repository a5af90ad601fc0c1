"""Real worker processes, and waiting for what they do."""

import json
import os
import subprocess
import sys
import time
import uuid
from pathlib import Path

PATIENCE = 180


class WorkerProcess:
    def __init__(self, settings, **variables):
        environment = os.environ | {"FACTAUDIT_TAKEOVER_SECONDS": "4", "FACTAUDIT_THREADS": "1"} | variables
        if settings.database_url:
            environment["FACTAUDIT_DATABASE_URL"] = settings.database_url.get_secret_value()
        self._log = Path(f"worker-{uuid.uuid4().hex}.log").absolute()
        command = [sys.executable, "-m", "factaudit", "worker", "--allow-private"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, env=environment, stderr=log)

    @property
    def log(self):
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]]

    def runs(self, message):
        """The ids of the runs that it logged `message` about."""
        return [line["run_id"] for line in self.log if line["message"] == message]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.1)
    return result
