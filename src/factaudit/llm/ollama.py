"""Requests to Ollama's own API. Its OpenAI-style one cannot set the context, and cuts a long prompt without a word."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError
from pydantic_ai.tools import Tool

from factaudit.llm import clients
from factaudit.llm.messages import Request, ToolCall, Turn
from factaudit.llm.providers import Target
from factaudit.run import Run

Reply = TypeVar("Reply", bound=BaseModel)


class _Function(BaseModel):
    name: str
    arguments: dict[str, Any] | None = None


class _Call(BaseModel):
    function: _Function


class _Message(BaseModel):
    content: str = ""
    tool_calls: list[_Call] = []


class _Chat(BaseModel):
    message: _Message
    done_reason: str = ""
    prompt_eval_count: int = 0
    eval_count: int = 0


class _Shown(BaseModel):
    model_info: dict[str, Any] = {}


class _Longest(BaseModel):
    tokens: int | None


def send(target: Target, request: Request, run: Run) -> Turn:
    body: dict[str, object] = {
        "messages": list(_messages(request)),
        "options": {"num_ctx": request.window, "num_predict": request.max_tokens, "temperature": request.temperature},
        "stream": False,
        # With both off, a prompt that is too long is refused instead of cut.
        "truncate": False,
        "shift": False,
    }
    if request.schema:
        body["format"] = request.schema
    if request.tools and not request.must_answer:
        body["tools"] = [_described(Tool(tool, takes_ctx=False)) for tool in request.tools]
    chat = _post(target, "chat", body, _Chat, request.timeout, run)
    functions = [call.function for call in chat.message.tool_calls]
    return Turn(
        text=chat.message.content,
        calls=[
            ToolCall(id=str(n), name=f.name, arguments=json.dumps(f.arguments or {})) for n, f in enumerate(functions)
        ],
        cut_off=chat.done_reason == "length",
        input_tokens=chat.prompt_eval_count,
        output_tokens=chat.eval_count,
    )


def longest_window(target: Target, run: Run) -> int | None:
    """The context that the model was trained for. Ollama silently lowers a larger one to it."""

    def ask() -> _Longest:
        info = _post(target, "show", {}, _Shown, run.settings.timeout, run).model_info
        tokens = info.get(f"{info.get('general.architecture')}.context_length")
        return _Longest(tokens=tokens if isinstance(tokens, int) and tokens > 0 else None)

    return run.recall({"window": str(target), "at": target.url}, _Longest, ask, shared=False).tokens


def _post(target: Target, path: str, body: dict[str, object], reply: type[Reply], timeout: float, run: Run) -> Reply:
    url = f"{target.url.removesuffix('/v1')}/api/{path}"
    headers = {"Authorization": f"Bearer {target.key}"} if target.key else {}

    async def exchange(client: httpx2.AsyncClient) -> Reply:
        try:
            response = await client.post(url, json={"model": target.model, **body}, headers=headers)
        except httpx2.TransportError as error:
            raise ModelConnectionError(target.model, str(error)) from None
        if not response.is_success:
            is_json = "json" in response.headers.get("content-type", "")
            raise ModelHTTPError(response.status_code, target.model, response.json() if is_json else response.text)
        return reply.model_validate_json(response.content)

    return clients.call(target, exchange, timeout, run)


def _described(tool: Tool[None]) -> dict[str, object]:
    parameters = tool.tool_def.parameters_json_schema
    return {
        "type": "function",
        "function": {"name": tool.name, "description": tool.description, "parameters": parameters},
    }


def _messages(request: Request) -> Iterator[Mapping[str, object]]:
    yield {"role": "system", "content": request.system}
    yield {"role": "user", "content": request.prompt}
    for turn, answers in request.history:
        calls = [{"function": {"name": call.name, "arguments": json.loads(call.arguments)}} for call in turn.calls]
        yield {"role": "assistant", "content": turn.text, "tool_calls": calls}
        if calls:
            for call, result in zip(turn.calls, answers, strict=True):
                yield {"role": "tool", "tool_name": call.name, "content": result}
        else:
            yield from ({"role": "user", "content": answer} for answer in answers)
