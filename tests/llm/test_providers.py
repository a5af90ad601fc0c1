"""Each provider's real client against a stand-in on loopback."""

import json
import os
import sys
from dataclasses import replace

import numpy as np
import pytest
from pydantic import BaseModel

from factaudit.errors import ServiceError
from factaudit.llm.embeddings import GeminiEmbedder
from factaudit.llm.providers import PROVIDERS
from factaudit.run import Run
from factaudit.settings import Settings
from tests.support.chat import JsonServer, in_turn

KEYS = {"GEMINI_API_KEY": "gemini-test-key", "ANTHROPIC_API_KEY": "anthropic-test-key"}
RED = '{"name": "red"}'


class Colour(BaseModel):
    name: str


def ask(llm, text="A red kite.", **more):
    return llm.ask("colours", "colour", Colour, text=text, **more).name


def look_up(word: str) -> str:
    """What a word means."""
    return f"{word} is red"


def gemini_says(*parts):
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return 200, {"candidates": [candidate], "usageMetadata": {"promptTokenCount": 1000, "candidatesTokenCount": 100}}


def anthropic_says(*content):
    usage = {"input_tokens": 1000, "output_tokens": 100}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "claude-haiku-5-5", "content": content}
    return 200, message | {"stop_reason": "end_turn", "usage": usage}


def test_gemini_gets_a_schema_and_no_temperature(llm_with):
    with JsonServer(lambda asked: gemini_says({"text": RED})) as server:
        llm = llm_with(llm="gemini", urls={"gemini": server.url}, keys=KEYS)
        assert ask(llm) == "red"
    (asked,) = server.requests
    assert asked.path == "/v1beta/models/gemini-3.5-flash-lite:generateContent"
    assert asked.headers["x-goog-api-key"] == KEYS["GEMINI_API_KEY"]
    assert "responseJsonSchema" in asked.body["generationConfig"]
    assert "temperature" not in asked.body["generationConfig"]
    assert llm.run.usage.dollars == pytest.approx(0.00055)


def test_gemini_gets_its_thought_signature_back(llm_with):
    call = {"functionCall": {"name": "look_up", "args": {"word": "madder"}}, "thoughtSignature": "c2lnbmVk"}
    with JsonServer(in_turn(gemini_says(call), gemini_says({"text": RED}))) as server:
        assert ask(llm_with(llm="gemini", urls={"gemini": server.url}, keys=KEYS), tools=[look_up]) == "red"
    sent = json.dumps(server.requests[1].body)
    assert "c2lnbmVk" in sent and "madder is red" in sent


@pytest.mark.parametrize("reply", [{}, {"candidates": [{}]}, {"promptFeedback": {"blockReason": "SAFETY"}}, [1]])
@pytest.mark.parametrize("provider", ["gemini", "anthropic", "ollama:tiny"])
def test_a_reply_with_parts_missing_is_a_failed_service(llm_with, provider, reply):
    with JsonServer(lambda asked: (200, reply)) as server, pytest.raises(ServiceError):
        ask(llm_with(llm=provider, urls={provider.partition(":")[0]: server.url}, keys=KEYS))


def test_anthropic(llm_with):
    with JsonServer(lambda asked: anthropic_says({"type": "text", "text": RED})) as server:
        llm = llm_with(llm="anthropic", urls={"anthropic": server.url}, keys=KEYS)
        assert ask(llm) == "red"
    assert server.requests[0].path.startswith("/v1/messages")
    assert server.requests[0].headers["authorization"] == "Bearer " + KEYS["ANTHROPIC_API_KEY"]
    assert llm.run.usage.dollars > 0


def openai(asked):
    """Calls the tool if it has not yet, and refuses tools on Chat Completions unless reasoning is off."""
    if asked.path.endswith("/chat/completions"):
        if asked.body.get("tools") and asked.body.get("reasoning_effort") != "none":
            return 400, {"error": {"message": "Function tools with reasoning_effort are not supported."}}
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": RED}}
        return 200, {"id": "c", "object": "chat.completion", "created": 1, "model": "gpt-6-luna", "choices": [choice]}
    text = {"type": "output_text", "text": RED, "annotations": []}
    output = [{"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": [text]}]
    if asked.body.get("tools") and "function_call_output" not in json.dumps(asked.body):
        output = [
            {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2VhbGVk"},
            {
                "type": "function_call",
                "id": "fc_1",
                "call_id": "c",
                "name": "look_up",
                "arguments": '{"word": "madder"}',
            },
        ]
    return 200, {"id": "r", "object": "response", "created_at": 1, "model": "gpt-6-luna", "output": output}


def test_openai_itself_is_asked_through_the_responses_api(llm_with, monkeypatch):
    with JsonServer(openai) as server:
        monkeypatch.setitem(PROVIDERS, "openai", replace(PROVIDERS["openai"], url=server.url))
        llm = llm_with(llm="openai", keys={"OPENAI_API_KEY": "openai-test-key"})
        assert [ask(llm), ask(llm, tools=[look_up])] == ["red", "red"]
    assert {(asked.path, asked.body["store"]) for asked in server.requests} == {("/responses", False)}
    assert server.requests[0].body["text"]["format"]["name"] == "Colour"
    sent = json.dumps(server.requests[2].body)
    assert "c2VhbGVk" in sent and "madder is red" in sent


def test_openais_model_behind_a_gateway_gets_tools_with_reasoning_off(llm_with):
    with JsonServer(openai) as server:
        assert ask(llm_with(llm="openai", urls={"llm": server.url}), tools=[look_up]) == "red"
    assert [asked.path for asked in server.requests] == ["/chat/completions"]


def test_anthropics_search_gives_only_the_addresses_that_it_found(llm_with):
    hit = {"type": "web_search_result", "url": "https://kites.example/red", "title": "Kites", "encrypted_content": "x"}
    reply = anthropic_says(
        {"type": "server_tool_use", "id": "t", "name": "web_search", "input": {"query": "kites"}},
        {"type": "web_search_tool_result", "tool_use_id": "t", "content": [hit]},
        {"type": "text", "text": "See https://invented.example/kites."},
    )
    with JsonServer(lambda asked: reply) as server:
        llm = llm_with(llm="anthropic", urls={"anthropic": server.url}, keys=KEYS)
        assert (llm.search_refusal(), llm.suggest_pages("kites")) == (None, [hit["url"]])


def test_openais_search(llm_with):
    action = {"type": "search", "query": "kites", "sources": [{"type": "url", "url": "https://kites.example/all"}]}
    cited = {"type": "url_citation", "url": "https://kites.example/red", "title": "", "start_index": 0, "end_index": 3}
    text = {"type": "output_text", "text": "Red kites.", "annotations": [cited]}
    output = [
        {"type": "web_search_call", "id": "w", "status": "completed", "action": action},
        {"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": [text]},
    ]
    reply = {
        "id": "r",
        "object": "response",
        "created_at": 1,
        "model": "gpt-6-luna",
        "status": "completed",
        "output": output,
    }
    with JsonServer(lambda asked: (200, reply)) as server:
        found = llm_with(llm="openai", urls={"llm": server.url}).suggest_pages("kites")
    assert (server.requests[0].path, found) == ("/responses", [cited["url"], "https://kites.example/all"])


def test_geminis_search_is_refused_with_the_reason(llm_with):
    with JsonServer(lambda asked: gemini_says()) as server, pytest.raises(ServiceError, match="terms forbid"):
        llm_with(llm="gemini", urls={"gemini": server.url}, keys=KEYS).suggest_pages("kites")
    assert not server.requests


def test_gemini_embeds_in_batches_and_gives_unit_vectors():
    def respond(asked):
        return 200, {"embeddings": [{"values": [2.0] * one["outputDimensionality"]} for one in asked.body["requests"]]}

    with JsonServer(respond) as server:
        run = Run(Settings(urls={"gemini": server.url}, keys=KEYS))
        vectors = GeminiEmbedder(run).embed([f"Kite number {n} is red." for n in range(130)])
    assert [len(asked.body["requests"]) for asked in server.requests] == [100, 30]
    assert vectors.shape == (130, 768) and np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert run.usage.dollars > 0
    with pytest.raises(ServiceError, match="--offline"):
        GeminiEmbedder(Run(Settings(keys=KEYS))).embed(["A kite."])


@pytest.fixture
def gemini_cli(tmp_path, monkeypatch):
    """Puts a `gemini` first on PATH that notes how it was called and then runs the given line."""

    def install(line):
        (program := tmp_path / "gemini").write_text(f"""#!{sys.executable}
import json, os, sys, time
policy = open(sys.argv[sys.argv.index("--policy") + 1]).read()
seen = dict(arguments=sys.argv, policy=policy, stdin=sys.stdin.read(), files=os.listdir(), variables=list(os.environ))
json.dump(seen, open({str(tmp_path / "seen.json")!r}, "w"))
{line}
""")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_the_gemini_cli_runs_with_no_tools_files_or_foreign_keys(llm_with, gemini_cli, tmp_path, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "not-for-gemini")
    stats = {"models": {"any": {"tokens": {"prompt": 900, "candidates": 40, "thoughts": 60}}}}
    gemini_cli(f"print({json.dumps({'response': RED, 'stats': stats})!r})")
    llm = llm_with(llm="gemini-cli", offline=False)
    assert ask(llm, "Read @notes.txt") == "red"
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert 'toolName = "*"\ndecision = "deny"' in seen["policy"] and "-e none" in " ".join(seen["arguments"])
    assert "Read \\@notes.txt" in seen["stdin"] and not seen["files"] and "TAVILY_API_KEY" not in seen["variables"]
    assert llm.run.usage.stages["intake"].output_tokens == 100


@pytest.mark.parametrize(
    ("line", "timeout", "reason"),
    [("sys.exit(41)", 60, "not signed in"), ("print('Hello')", 60, "no response"), ("time.sleep(60)", 0.3, "no reply")],
)
def test_the_gemini_cli_fails_with_a_reason(llm_with, gemini_cli, line, timeout, reason):
    gemini_cli(line)
    with pytest.raises(ServiceError, match=reason):
        ask(llm_with(llm="gemini-cli", offline=False, llm_timeout=timeout))
