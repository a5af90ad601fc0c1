import sys
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from factaudit.cli import build_app
from factaudit.errors import InputError, ServiceError, SettingsError
from factaudit.models import load_models
from factaudit.report import Page
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries
from factaudit.sources.library.named import add_pages, delete_library
from factaudit.sources.library.vectors import LocalEmbedder
from factaudit.store import Store
from tests.support.site import Site, as_json
from tests.support.stored import save_run

pytestmark = pytest.mark.slow

PAGES = [
    Page(id="ferry", text="The ferry stopped sailing last winter.", url="https://a.example/f", snippet_only=True),
    Page(id="school", text="The school hired four teachers."),
    Page(id="code", text="Permit QX7 lapsed."),
]


def add(pages, settings=None, name="town"):
    settings = settings or Settings()
    return add_pages(name, pages, settings, LocalEmbedder(load_models(settings), settings), lambda *_: None)


def opened(warn=pytest.fail, **options):
    settings = Settings(libraries=["town"], **options)
    [library] = open_libraries(settings, load_models(settings), warn)
    return library


def index(*arguments):
    return CliRunner().invoke(build_app(), ["index", *arguments], catch_exceptions=False)


def test_search_is_by_words_and_by_meaning():
    add(PAGES)
    library = opened()
    assert library.search("No boat crosses any more.", "en", 1) == [PAGES[0]]
    assert library.search("Neue Lehrer wurden eingestellt.", "de", 1) == [PAGES[1]]
    assert library.search("QX7", "en", 1) == [PAGES[2]]
    assert library.by_url("https://a.example/f") == PAGES[0]


def test_a_page_replaces_its_old_self_while_another_run_reads():
    add(PAGES)
    reading = opened()
    renewed = Page(id="ferry", text="The ferry sails again.")
    record, new = add([renewed, PAGES[1]])
    assert (record.pages, new) == (3, 1)
    assert opened().search("boat", "en", 1) == [renewed]
    assert reading.search("boat", "en", 1) == [PAGES[0]]


def test_vectors_of_two_models_never_mix():
    add(PAGES)
    other = {"models": {"embedding_multilingual": "someone/else"}}
    with pytest.raises(SettingsError, match="come from local:"):
        add(PAGES, Settings(**other))
    warnings = []
    assert opened(warnings.append, **other).search("teachers", "en", 3) == [PAGES[1]]
    assert "by words alone" in warnings[0]


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "qdrant_client", None)
    with pytest.raises(SettingsError, match=r"pip install 'factaudit\[qdrant\]'"):
        add(PAGES)


def test_offline_forbids_a_server_elsewhere():
    with pytest.raises(ServiceError, match="--offline"):
        add(PAGES, Settings(urls={"qdrant": "https://vectors.invalid"}))


def test_names_are_checked():
    with pytest.raises(InputError, match="cannot name"):
        add(PAGES, name="../town")
    with pytest.raises(InputError, match="no library town"):
        opened()


def test_the_command_builds_lists_and_deletes():
    Path("ferry.md").write_text("The ferry stopped.")
    assert "1 of the 1 pages" in index("town", "ferry.md").stdout
    Path("ferry.md").unlink()
    assert [page.text for page in opened().search("ferry", "en", 1)] == ["The ferry stopped."]
    assert index().stdout.split()[:4] == ["town", "1", "pages", "embedded"]
    assert index("town").exit_code == 2
    index("town", "--delete")
    assert "no library yet" in index().stdout
    assert not [path for path in Settings().home.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_the_command_adds_the_sources_of_a_run():
    with Store(Settings()) as store:
        run_id = save_run(store, pages=PAGES)
    index("town", "--run", run_id)
    assert opened().search("ferry", "en", 3) == [PAGES[0]]


class Qdrant:
    """The calls of Qdrant's REST API that a library makes, on one collection."""

    def __init__(self):
        self.points = None

    def __call__(self, request):
        result = {"operation_id": 0, "status": "completed"}
        match request.method, request.path.split("/")[3:]:
            case "GET", ["exists"]:
                result = {"exists": self.points is not None}
            case "PUT" | "DELETE", []:
                self.points, result = [] if request.method == "PUT" else None, True
            case "PUT", ["points"]:
                self.points += request.json["points"]
            case "POST", ["points", "query"]:
                query = request.json["query"]["nearest"]
                scored = [{**point, "version": 0, "score": np.dot(point["vector"], query)} for point in self.points]
                result = {"points": sorted(scored, key=lambda point: -point["score"])}
        return as_json({"result": result, "status": "ok", "time": 0})


@pytest.mark.filterwarnings("ignore:Api key is used with an insecure")
def test_vectors_on_a_server_and_words_alone_when_it_fails():
    key, warnings = "a-key-for-this-test", []
    with Site({"*": (server := Qdrant())}) as site:
        options = {"urls": {"qdrant": site.url}, "keys": {"QDRANT_API_KEY": key}}
        add(PAGES, Settings(**options))
        library = opened(warnings.append, **options)
        assert library.search("No boat crosses any more.", "en", 1) == [PAGES[0]]
        assert {request.headers["api-key"] for request in site.requests} == {key}

        site.routes["*"] = as_json({"status": {"error": f"{key} is unknown"}}, 403)
        assert library.search("teachers", "en", 3) == [PAGES[1]]
        [warning] = warnings
        assert "by words alone" in warning
        assert key not in warning

        site.routes["*"] = server
        delete_library("town", Settings(**options), pytest.fail)
        assert server.points is None
