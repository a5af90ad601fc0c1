"""Asking a language model: which one, within which caps, and what happens when it fails."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from pydantic import BaseModel, ValidationError, validate_call

from factaudit.errors import BudgetError, ServiceError, describe_invalid
from factaudit.llm.messages import PromptTooLong, RejectedRequest, Request, Tool, ToolCall, Turn
from factaudit.llm.prompting import Trusted, fence, fill_prompt
from factaudit.llm.providers import Target, resolve
from factaudit.llm.replies import Reply, UnreadableReply, read_reply
from factaudit.llm.window import require_fit, require_whole, room_in, window_of
from factaudit.run import Run

T = TypeVar("T")
Item = TypeVar("Item")

_TEMPERATURES = {"panel": 0.2, "queries": 0.2}  # the steps that gain from some variety; the rest take 0
_AT_ONCE = 8
_FAILURES_IN_A_ROW = 3
_USUAL_REPLY_TOKENS = 500
_SEARCH_DOLLARS = 0.01  # what OpenAI and Anthropic charge for a search, on top of its tokens


def open_llm(run: Run) -> "LanguageModel | None":
    """The run's language model. None where none is set, or, with a warning, where none can be called."""
    settings = run.settings
    if not settings.llm or settings.llm == "none":
        return None
    usable = False
    for name in filter(None, [settings.llm, *settings.llm_steps.values(), settings.llm_fallback]):
        target = resolve(name, settings)
        if obstacle := target.obstacle(settings):
            run.warn(f"The language model {target} is not used: {obstacle}.")
        usable |= not obstacle
    return LanguageModel(run) if usable else None


def in_parallel(function: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
    """`function` of each item, in order, with several model calls under way at once."""
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return list(pool.map(function, items))


class LanguageModel:
    """One for a run, shared by its threads.

    A step's name picks its model, time-out and temperature from the settings. `panel.skeptic` takes those of
    `skeptic`, else of `panel`.
    """

    def __init__(self, run: Run) -> None:
        self.run = run
        self.max_calls: int | None = None
        """The count of the run's model calls, second tries included, at which no more are made."""
        self._failures: Counter[Target] = Counter()
        self._schemaless: set[Target] = set()
        self._window = cache(partial(window_of, run=run))
        self._lock = threading.Lock()

    def room(self, step: str, sample: str = "") -> int:
        """How many characters a filled prompt of `step` may have. Fewer fit where `sample` is in Chinese, say."""
        return room_in(self._window(self._target(step)), self.run.settings.llm_reply_tokens, sample)

    def prompt(self, name: str, /, **fields: object) -> Trusted:
        """A filled prompt, to stand in a slot of another."""
        return fill_prompt(name, fields, self.run)

    def ask(
        self,
        step: str,
        prompt: str,
        reply: type[Reply],
        /,
        *,
        tools: Sequence[Tool] = (),
        max_turns: int = 6,
        **fields: object,
    ) -> Reply:
        """The reply to `prompts/<prompt>.md`. Raises `ServiceError` if the model and its fallback fail.

        `tools` are typed functions with docstrings, which the model may call in all of its turns but the last.
        Only the model's turns are journalled, so the tools run again over a cached conversation.
        """
        schema = reply.model_json_schema()
        system = self.prompt("system", schema=Trusted(json.dumps(_untitled(schema), separators=(",", ":"))))
        # Not every server can enforce a schema and offer tools in one request.
        request = replace(
            self._request(step, system, self.prompt(prompt, **fields)), schema=None if tools else schema, tools=tools
        )
        return self._first_that_works(step, lambda target: self._converse(target, request, reply, max_turns))

    def try_ask(
        self, step: str, prompt: str, reply: type[Reply], /, *, tools: Sequence[Tool] = (), **fields: object
    ) -> Reply | None:
        """As `ask`, but a failure is a warning and gives None: the local result stands."""
        try:
            return self.ask(step, prompt, reply, tools=tools, **fields)  # type: ignore[arg-type]
        except ServiceError as error:
            self.run.warn(str(error) if isinstance(error, BudgetError) else f"{error} The local result stands.")
            return None

    def search_refusal(self) -> str | None:
        """Why the provider's own search cannot suggest pages, if it cannot."""
        return _search_refusal(self._target("search"))

    def suggest_pages(self, query: str) -> list[str]:
        """The addresses that the provider's own search finds. Nothing that the model says about them is kept."""
        request = replace(self._request("search", "Search the web.", self.prompt("search", query=query)), search=True)

        def search(target: Target) -> list[str]:
            if refusal := _search_refusal(target):
                raise ServiceError(refusal)
            return self.run.recall(_identity(target, request), Turn, lambda: self._send(target, request)).urls

        return self._first_that_works("search", search)

    def _target(self, step: str) -> Target:
        settings = self.run.settings
        return resolve(_for_step(step, settings.llm_steps, settings.llm or ""), settings)

    def _request(self, step: str, system: str, prompt: str) -> Request:
        settings = self.run.settings
        timeout = _for_step(step, settings.llm_timeouts, settings.llm_timeout)
        temperature = _for_step(step, settings.llm_temperatures, _for_step(step, _TEMPERATURES, 0.0))
        return Request(system, prompt, timeout, temperature, settings.llm_reply_tokens)

    def _first_that_works(self, step: str, attempt: Callable[[Target], T]) -> T:
        run, failures = self.run, list[str]()
        fallback = [resolve(run.settings.llm_fallback, run.settings)] if run.settings.llm_fallback else []
        for target in dict.fromkeys([self._target(step), *fallback]):
            try:
                result = attempt(target)
            except BudgetError:
                raise
            except ServiceError as error:
                failures.append(f"The language model {target} failed at `{step}`: {str(error).rstrip('.')}.")
            else:
                if failures:
                    run.warn(f"{failures[0]} {target} answered in its place.")
                run.versions.models[f"llm.{step}"] = str(target)
                return result
        raise ServiceError(run.settings.redact(" ".join(failures)))

    def _converse(self, target: Target, request: Request, reply: type[Reply], max_turns: int) -> Reply:
        for remaining in reversed(range(max_turns)):
            request = replace(request, must_answer=bool(request.tools) and not remaining)
            turn = self._recall_turn(target, request, reply)
            if not (turn.calls and request.tools):
                return read_reply(turn.text, reply)
            results = [_use_tool(call, request.tools) for call in turn.calls if remaining]
            request = replace(request, history=[*request.history, (turn, results)])
        raise ServiceError(f"it was still calling tools after {max_turns} turns")

    def _recall_turn(self, target: Target, request: Request, reply: type[BaseModel]) -> Turn:
        """A turn that calls tools or can be read. An unreadable one gets a second try, and is never cached."""

        def readable_turn() -> Turn:
            asked = request
            for _ in range(2):
                turn = self._send(target, asked)
                try:
                    if not (turn.calls and request.tools):
                        read_reply(turn.text, reply)
                    return turn
                except UnreadableReply as error:
                    if turn.cut_off:  # a second try would be cut off too
                        raise ServiceError("its reply was cut off. Raise `llm_reply_tokens` or `llm_context`") from None
                    fault = str(error)
                    complaint = self.prompt("retry", fault=Trusted(fault))
                    asked = replace(request, history=[*request.history, (Turn(text=turn.text[:4000]), [complaint])])
            raise ServiceError(f"its reply could not be read ({fault})")

        return self.run.recall(_identity(target, request), Turn, readable_turn)

    def _send(self, target: Target, request: Request) -> Turn:
        if obstacle := target.obstacle(self.run.settings):
            raise ServiceError(obstacle)
        if self._failures[target] >= _FAILURES_IN_A_ROW:
            raise ServiceError(f"it was given up after {_FAILURES_IN_A_ROW} failures in a row")
        from factaudit.llm import clients, gemini_cli, ollama

        client = {"gemini-cli": gemini_cli, "ollama": ollama}.get(target.provider, clients)
        schema = None if target in self._schemaless else request.schema
        request = replace(request, schema=schema, window=self._window(target))
        require_fit(request)
        # The likely cost is held against the cap while the call is under way, so parallel calls cannot overrun it.
        fee = _SEARCH_DOLLARS * request.search
        tokens = len(json.dumps(_identity(target, request))) // 4
        held = fee + (clients.price_of(target, tokens, _USUAL_REPLY_TOKENS) or 0.0)
        self._admit(target, held)
        try:
            turn: Turn = client.send(target, request, self.run)
        except ServiceError as error:
            self.run.spend(-held)
            if isinstance(error, RejectedRequest) and request.schema:  # not every server can enforce one
                self._schemaless.add(target)
                return self._send(target, request)
            self._failures[target] += not isinstance(error, PromptTooLong)
            raise
        self._failures[target] = 0
        self.run.spend(fee + (turn.dollars or 0.0) - held, turn.input_tokens, turn.output_tokens)
        if turn.dollars is None and not target.on_this_machine:
            self.run.warn(f"The price of {target} is not known, so `max_tokens` caps it and `max_dollars` cannot.")
        require_whole(request, turn)
        return turn

    def _admit(self, target: Target, dollars: float) -> None:
        run, cap = self.run, self.run.settings.max_tokens
        with self._lock:
            if self.max_calls is not None and run.usage.llm_calls >= self.max_calls:
                raise BudgetError("Second tries used up the language-model calls, so the local result stands.")
            if sum(stage.input_tokens + stage.output_tokens for stage in list(run.usage.stages.values())) >= cap:
                raise BudgetError(f"The run reached its cap of {cap} tokens. Raise `max_tokens` to go on.")
            run.admit("llm", dollars)
        run.disclose(target.provider)


def _for_step(step: str, choices: Mapping[str, T], default: T) -> T:
    return next((choices[name] for name in (step, *reversed(step.split("."))) if name in choices), default)


def _search_refusal(target: Target) -> str | None:
    if target.provider.startswith("gemini"):
        return "Gemini's terms forbid collecting the links of its search by program and crawling them"
    return f"{target.provider} has no search of its own" if target.provider == "ollama" else None


def _identity(target: Target, request: Request) -> dict[str, object]:
    """All that a reply depends on."""
    return {
        "llm": [str(target), target.url, request.temperature, request.must_answer, request.search],
        "messages": [request.system, request.prompt],
        "tools": [[tool.__name__, tool.__doc__] for tool in request.tools],
        "history": [[turn.text, [c.model_dump() for c in turn.calls], answers] for turn, answers in request.history],
    }


def _untitled(schema: object) -> object:
    """A JSON schema without its titles, which only repeat the fields' names."""
    if not isinstance(schema, dict):
        return schema
    return {key: _untitled(value) for key, value in schema.items() if key != "title" or isinstance(value, dict)}


def _use_tool(call: ToolCall, tools: Sequence[Tool]) -> str:
    """The tool's result, fenced; or what went wrong, for the model to act on."""
    tool = next((tool for tool in tools if tool.__name__ == call.name), None)
    try:
        arguments = json.loads(call.arguments or "{}")
    except ValueError:
        arguments = None
    if tool is None or not isinstance(arguments, dict):
        return "There is no such tool, or its arguments are not a JSON object."
    try:
        return fence(call.name, validate_call(tool)(**arguments))
    except ValidationError as error:
        return f"Invalid arguments: {describe_invalid(error)}."
    except ServiceError as error:
        return fence("error", str(error))
