"""The real server on loopback, without a worker: a test ends a run itself."""

import socket
import threading
from contextlib import contextmanager

import httpx2
from lxml import html

from factaudit.case import Case
from factaudit.engine.revisions import carry_over
from factaudit.jobs.job import Job
from factaudit.settings import Settings
from factaudit.web.server import Server, open_backend

BROWSER = {"Accept": "text/html"}


class Site:
    def __init__(self, backend, url, client):
        self.backend, self.store, self.url, self.client = backend, backend.store, url, client

    def queued(self, text="The tram opened in May.", command="check"):
        return self.backend.queue.submit(Case(command=command, text=text)).id

    def finished(self, report, pages=()):
        run_id = self.queued(report.document.text, report.command)
        self.store.runs.finish(run_id, report, pages)
        return run_id

    def end(self, run_id, report):
        """As a worker would, with a report that the test made up."""
        carry_over(self.store, run_id, report, self.backend.settings)
        self.store.runs.finish(run_id, report)

    def work(self, run_id):
        """Carry a run out in this process, where the models are already loaded."""
        Job(run_id, self.backend.settings, self.store).carry_out()

    def shown(self, path):
        return html.fromstring(self.client.get(path, headers=BROWSER).text)


@contextmanager
def running_site(port=0, **options):
    with open_backend(Settings(**options)) as backend, socket.create_server(("127.0.0.1", port)) as listener:
        server = Server(backend)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with httpx2.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield Site(backend, url, client)
        finally:
            server.should_exit = True
            thread.join()
