"""Requests to Gemini, OpenAI, Anthropic and compatible servers, through pydantic-ai.

It uses pydantic-ai's direct API. Unlike an `Agent`, that prints no banner and never checks for updates, and it
leaves each single request to be counted, capped and journalled.
"""

import asyncio
import json
import re
import warnings
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import httpx2
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import Tool
from pydantic_ai.usage import RequestUsage

from factaudit.errors import ServiceError
from factaudit.llm.messages import PromptTooLong, RejectedRequest, Request, ToolCall, Turn
from factaudit.llm.providers import Target
from factaudit.run import Run

T = TypeVar("T")

_OVERFLOW = re.compile(r"(?:exceed|longer|maximum).{0,40}context.(?:length|size|window)", re.IGNORECASE)
"""How Ollama, llama.cpp and vLLM word their refusal of a long prompt."""

# A temperature is sent "where the provider takes one": pydantic-ai drops it elsewhere, and need not say so.
warnings.filterwarnings("ignore", "Sampling parameters", module="pydantic_ai")


def send(target: Target, request: Request, run: Run) -> Turn:
    async def exchange(client: httpx2.AsyncClient) -> messages.ModelResponse:
        model = _model(target, client, search=request.search)
        return await model_request(
            model,
            list(_messages(request)),
            model_settings=_settings(model, target, request),
            model_request_parameters=_parameters(model, request),
            instrument=False,
        )

    response = call(target, exchange, request.timeout, run)
    calls = [ToolCall(id=c.tool_call_id, name=c.tool_name, arguments=c.args_as_json_str()) for c in response.tool_calls]
    return Turn(
        text=response.text or "",
        calls=calls,
        urls=list(dict.fromkeys(_found_urls(response))),
        message=messages.ModelMessagesTypeAdapter.dump_json([response]).decode() if calls else None,
        cut_off=response.finish_reason == "length",
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
        dollars=price(target, response.usage),
    )


def price(target: Target, usage: RequestUsage) -> float | None:
    """Dollars, by the price list that ships with pydantic-ai."""
    provider = "google" if target.provider.startswith("gemini") else target.provider
    response = messages.ModelResponse([], usage=usage, model_name=target.model, provider_name=provider)
    try:
        return float(response.cost().total_price)
    except (LookupError, ValueError):
        return None


def price_of(target: Target, input_tokens: int, output_tokens: int) -> float | None:
    return price(target, RequestUsage(input_tokens=input_tokens, output_tokens=output_tokens))


def call(target: Target, exchange: Callable[[httpx2.AsyncClient], Awaitable[T]], timeout: float, run: Run) -> T:
    """Run one exchange to its end, its time-out or the run's cancellation. Any failure is a `ServiceError`."""

    async def attempt() -> T:
        try:
            async with (
                asyncio.timeout(timeout),
                httpx2.AsyncClient(timeout=timeout + 1, trust_env=not target.on_this_machine) as client,
            ):
                return await exchange(client)
        except Exception as error:  # noqa: BLE001 - each provider's SDK fails in its own ways on a malformed reply
            raise _explain(error, timeout, run) from None

    async def watch() -> T:
        task = asyncio.create_task(attempt())
        while not task.done():
            run.stop_if_cancelled()
            await asyncio.wait([task], timeout=0.2)
        return task.result()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(watch())
    with ThreadPoolExecutor(1) as pool:  # the caller's own loop is running, as in a notebook
        return pool.submit(asyncio.run, watch()).result()


def _explain(error: Exception, timeout: float, run: Run) -> ServiceError:
    if isinstance(error, TimeoutError | exceptions.ModelTimeoutError):
        return ServiceError(f"no reply within {timeout:g} seconds. Raise `llm_timeout`")
    if isinstance(error, exceptions.ModelConnectionError):
        return ServiceError("cannot connect. Check its address, and that the server is running")
    if isinstance(error, exceptions.ModelContextWindowExceededError) or (
        isinstance(error, exceptions.ModelHTTPError) and _OVERFLOW.search(str(error.body))
    ):
        return PromptTooLong("the prompt does not fit its context. Set `llm_context` to the tokens that it takes")
    if not isinstance(error, exceptions.ModelHTTPError):
        return ServiceError(f"its reply was not understood ({type(error).__name__})")
    if error.status_code in (401, 403):  # the body often repeats a part of the key
        return ServiceError(f"HTTP {error.status_code}. Check the key")
    body: Any = error.body
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    said = " ".join(run.settings.redact(str(body or "no message")).split())[:160].rstrip(".")
    kind = RejectedRequest if error.status_code in (400, 422) else ServiceError
    return kind(f"HTTP {error.status_code} ({said})")


def _model(target: Target, client: httpx2.AsyncClient, *, search: bool) -> Model:
    """Each provider's SDK takes a second or two to import, so only the one in use is."""
    access: dict[str, Any] = {"base_url": target.url, "api_key": target.key or "none", "http_client": client}
    if target.provider == "gemini":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(target.model, provider=GoogleProvider(**access))
    if target.provider == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(target.model, provider=AnthropicProvider(**access))
    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    # OpenAI refuses tools on Chat Completions while a model reasons. Most other servers offer nothing else.
    api = OpenAIChatModel if target.compatible and not search else OpenAIResponsesModel
    return api(target.model, provider=OpenAIProvider(**access))


def _settings(model: Model, target: Target, request: Request) -> ModelSettings:
    settings: dict[str, object] = {"max_tokens": request.max_tokens, "max_retries": 1, "timeout": request.timeout + 1}
    if target.provider != "gemini":  # current Gemini models ignore it, and are announced to refuse it
        settings["temperature"] = request.temperature
    if not target.compatible:
        settings["openai_store"] = False  # the Responses API otherwise keeps the text
    elif request.tools and model.profile.get("openai_chat_function_tools_require_reasoning_off"):
        settings["thinking"] = False  # one of OpenAI's models behind a gateway
    if request.must_answer:
        settings["tool_choice"] = "none"
    if request.search:
        settings["openai_include_web_search_sources"] = True
    return cast(ModelSettings, settings)


def _parameters(model: Model, request: Request) -> ModelRequestParameters:
    if request.search:
        return ModelRequestParameters(native_tools=[WebSearchTool()])
    if request.schema and model.profile.get("supports_json_schema_output"):
        output = OutputObjectDefinition(request.schema, name=request.schema["title"])
        return ModelRequestParameters(output_mode="native", output_object=output)
    return ModelRequestParameters(function_tools=[Tool(tool, takes_ctx=False).tool_def for tool in request.tools])


def _messages(request: Request) -> Iterator[messages.ModelMessage]:
    yield messages.ModelRequest([messages.SystemPromptPart(request.system), messages.UserPromptPart(request.prompt)])
    for turn, answers in request.history:
        if turn.message:
            yield from messages.ModelMessagesTypeAdapter.validate_json(turn.message)
            results = zip(turn.calls, answers, strict=True)
            yield messages.ModelRequest([messages.ToolReturnPart(c.name, result, c.id) for c, result in results])
        else:
            yield messages.ModelResponse([messages.TextPart(turn.text or json.dumps(None))])
            yield messages.ModelRequest([messages.UserPromptPart(answer) for answer in answers])


def _found_urls(response: messages.ModelResponse) -> Iterator[str]:
    """The addresses that the search returned, the cited ones first. Those in the model's prose may be invented."""
    for part in response.parts:
        if isinstance(part, messages.TextPart):
            sources = (source for citation in part.citations or () for source in citation.sources)
            yield from (source.url for source in sources if isinstance(source, messages.WebCitationSource))
    for _, result in response.native_tool_calls:
        hits = result.content.get("sources") if isinstance(result.content, dict) else result.content
        if isinstance(hits, list):
            yield from (hit["url"] for hit in hits if isinstance(hit, dict) and hit.get("url"))
