"""What passes between `LanguageModel` and a provider's client."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from factaudit.errors import ServiceError
from factaudit.report import Model

Tool = Callable[..., object]


class RejectedRequest(ServiceError):
    """The server does not take a request of this form."""


class PromptTooLong(ServiceError):
    """The prompt does not fit the model's context, or the server cut it. A shorter one may still be answered."""


class ToolCall(Model):
    id: str
    name: str
    arguments: str


class Turn(Model):
    """One reply of a model, as the journal keeps it."""

    text: str = ""
    calls: list[ToolCall] = []
    urls: list[str] = []
    """What the provider's own search found."""
    message: str | None = None
    """The provider's whole message where it calls tools: it must be sent back with its signatures."""
    cut_off: bool = False
    """It reached the cap on a reply's tokens."""
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float | None = None
    """None where the model has no known price."""


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    timeout: float
    temperature: float
    max_tokens: int
    schema: dict[str, Any] | None = None
    """For the server to enforce, if it can."""
    tools: Sequence[Tool] = ()
    history: Sequence[tuple[Turn, Sequence[str]]] = ()
    """The model's earlier turns, each with the results of its tool calls, or with what was wrong with it."""
    must_answer: bool = False
    search: bool = False
    window: int = 0
    """Tokens of the model's context. It is filled in once the model is chosen."""

    @property
    def text(self) -> str:
        """The text of all its messages."""
        later = (text for turn, answers in self.history for text in (turn.text, *answers))
        return "\n".join([self.system, self.prompt, *later])
