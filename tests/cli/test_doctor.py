from typer.testing import CliRunner

from factaudit.cli import build_app
from factaudit.errors import FactauditError
from tests.support.chat import ChatServer
from tests.support.site import Site, as_json

KEY = "a-key-for-the-tests"


def doctor(*arguments, **environment):
    result = CliRunner().invoke(build_app(), ["doctor", "--offline", *arguments], env=environment)
    rows = (line.split(maxsplit=2) for line in result.stdout.splitlines() if line.startswith("  "))
    return result, {name: (state, detail) for state, name, detail in rows}


def test_what_is_not_set_up_is_no_fault():
    result, rows = doctor()
    assert (result.exit_code, rows["store"][0]) == (0, "ok")
    assert rows["tavily"] == ("off", "Set `TAVILY_API_KEY` to use it.")
    assert all("--offline" in rows[name][1] for name in ("ddgs", "wikipedia", "wikidata", "crossref"))


def test_services_on_loopback_are_tried():
    with Site({"/search": as_json({"results": []})}) as good, Site({"*": as_json({"error": KEY}, 401)}) as bad:
        result, rows = doctor(FACTAUDIT_SEARXNG_URL=good.url, FACTAUDIT_TAVILY_URL=bad.url, TAVILY_API_KEY=KEY)
    assert (rows["searxng"][0], rows["tavily"][0]) == ("ok", "failed")
    assert "TAVILY_API_KEY" in rows["tavily"][1]
    assert isinstance(result.exception, FactauditError)
    assert str(result.exception).startswith("Not working: tavily.")
    assert KEY not in result.output


def test_a_language_model_is_asked_once():
    with ChatServer({"Ready": {"ready": True}}) as chat:
        _, rows = doctor("--llm", "openai:test", FACTAUDIT_LLM_URL=chat.options["urls"]["llm"])
    assert (rows["openai:test"][0], len(chat.requests)) == ("ok", 1)


def test_a_store_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    _, rows = doctor(FACTAUDIT_HOME=str(tmp_path / "file" / "home"))
    assert rows["store"][0] == "failed"
