"""The MCP server, through the official client."""

import asyncio
import os
import sys
import threading

import pytest
from mcp import Client, StdioServerParameters

from factaudit.mcp import build_server
from factaudit.report import Report
from factaudit.settings import Settings
from factaudit.store import Store
from tests.support.site import Site, as_json

CLAIM = "The Orlen ferry carries 40 cars."


def call(tool, progress_callback=None, **arguments):
    async def calling():
        async with Client(build_server(Settings(max_characters=100))) as client:
            return await client.call_tool(tool, arguments, progress_callback=progress_callback)

    return asyncio.run(calling())


@pytest.mark.slow
def test_the_command_serves_four_tools_that_take_no_path():
    async def talk():
        server = StdioServerParameters(command=sys.executable, args=["-m", "factaudit", "mcp"], env=dict(os.environ))
        async with Client(server) as client:
            return (await client.list_tools()).tools, await client.call_tool("check", {"text": " "})

    tools, refusal = asyncio.run(talk())
    assert [tool.name for tool in tools] == ["audit", "check", "verify", "score"]
    for tool in tools:
        assert set(tool.input_schema["properties"]) == {
            *("text", "url", "title", "question", "date", "language", "evidence", "thoroughness")
        }
        assert "claims" in tool.output_schema["properties"]
    assert refusal.is_error


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["audit", "check", "verify", "score"])
def test_a_tool_reports_progress_and_gives_a_stored_report(tool):
    told = []

    async def note(_progress, _total, message):
        told.append(message)

    result = call(tool, note, text=CLAIM, evidence=[{"text": f"{CLAIM} It is new.", "date": "2026-02-01"}])
    report = Report.model_validate(result.structured_content)
    assert (report.command, told[0]) == (tool, "intake")
    assert [claim.verdict for claim in report.claims] == ([] if tool == "score" else ["verified"])
    assert report.run_id in result.content[0].text
    with Store(Settings()) as store:
        assert store.runs.report(report.run_id) == report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({}, "Give `text` or `url`"), ({"text": CLAIM * 9}, "max_characters"), ({"text": 5}, "text")],
)
def test_a_bad_call_is_an_error_that_the_agent_can_read(arguments, cause):
    result = call("verify", **arguments)
    assert result.is_error and cause in result.content[0].text


@pytest.mark.slow
def test_cancelling_a_call_stops_its_run():
    asked, given_up = threading.Event(), threading.Event()

    def search(_):
        asked.set()
        given_up.wait()
        return as_json({"results": []})

    async def give_up(url):
        async with Client(build_server(Settings(urls={"searxng": url}, timeout=600))) as client:
            calling = asyncio.create_task(client.call_tool("check", {"text": CLAIM}))
            await asyncio.to_thread(asked.wait, 180)
            calling.cancel()
            await asyncio.wait([calling])
        given_up.set()

    with Site({"/search": search}) as site, Store(Settings()) as store:
        asyncio.run(give_up(site.url))
        assert [run.status for run in store.history.search()] == ["cancelled"]
