"""A model's context window: how large it is, what fits into it, and how to tell that a server cut a prompt."""

import re

from factaudit.errors import ServiceError
from factaudit.llm.messages import PromptTooLong, Request, Turn
from factaudit.llm.providers import PROVIDERS, Target
from factaudit.run import Run
from factaudit.text.lexicon import HAN

_COMPATIBLE_WINDOW = 32_768
# No tokenizer is at hand. Bytes are a fairer measure than characters, since a Chinese character has three.
_FEWEST_BYTES_A_TOKEN, _USUAL_BYTES_A_TOKEN = 3, 4
_SYSTEM_BYTES = 2_000
_SMALLEST_CUT = 1_024
"""Half of the smallest usual window. A count of tokens below it is a server's placeholder, and no sign of a cut."""
_AT_LEAST_A_TOKEN = re.compile(rf"[{HAN}]{{1,3}}|\w+")


def window_of(target: Target, run: Run) -> int:
    """Tokens of the prompt and the reply together."""
    usual = _COMPATIBLE_WINDOW if target.compatible else PROVIDERS[target.provider].window
    wanted = run.settings.llm_context or usual
    if target.provider != "ollama" or target.obstacle(run.settings):
        return wanted
    from factaudit.llm.ollama import longest_window

    try:
        return min(wanted, longest_window(target, run) or wanted)
    except ServiceError:  # the request itself will meet the same fault, and report it
        return wanted


def room_in(window: int, reply_tokens: int, sample: str) -> int:
    """Characters of a prompt, in the script of `sample`, that fit even if they make unusually many tokens."""
    size = max(0, _prompt_tokens(window, reply_tokens) * _FEWEST_BYTES_A_TOKEN - _SYSTEM_BYTES)
    return size * len(sample) // _bytes_of(sample) if sample else size


def require_fit(request: Request) -> None:
    if _bytes_of(request.text) > _prompt_tokens(request.window, request.max_tokens) * _USUAL_BYTES_A_TOKEN:
        raise PromptTooLong(f"the prompt does not fit its context of {request.window:,} tokens. Raise `llm_context`")


def require_whole(request: Request, turn: Turn) -> None:
    """Some servers cut a prompt to their window and answer as usual. Only their count of its tokens shows it."""
    if _SMALLEST_CUT <= turn.input_tokens < len(_AT_LEAST_A_TOKEN.findall(request.text)):
        raise PromptTooLong(
            f"the server read only {turn.input_tokens:,} tokens of the prompt. "
            "Give it a larger context, or set `llm_context` to the one that it has"
        )


def _prompt_tokens(window: int, reply_tokens: int) -> int:
    return window - min(reply_tokens, window // 3)


def _bytes_of(text: str) -> int:
    return len(text.encode(errors="replace"))
