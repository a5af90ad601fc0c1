"""Typed replies. A sloppy but unambiguous one is accepted. Any other is refused, and the model is asked again."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_origin

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from factaudit.errors import describe_invalid

Reply = TypeVar("Reply", bound=BaseModel)

_CONFIDENCE_WORDS = {"very high": 0.95, "high": 0.85, "medium": 0.6, "moderate": 0.6, "low": 0.3, "very low": 0.1}


class UnreadableReply(ValueError):
    """Its message tells the model what to mend."""


def _as_share(value: object) -> float:
    said = str(value).strip().lower().removesuffix(" confidence")
    if said in _CONFIDENCE_WORDS:
        return _CONFIDENCE_WORDS[said]
    if number := re.fullmatch(r"(\d*[.,]?\d+) ?(%|percent)?", said):
        share = float(number[1].replace(",", "."))
        if number[2] or share > 10:
            return share / 100
        if share <= 1:  # a bare 7 may be out of ten or of a hundred
            return share
    raise ValueError("must be a number from 0 to 1")


Confidence = Annotated[float, Field(ge=0, le=1), BeforeValidator(_as_share)]
"""From 0 to 1. It also reads "70%", 70 and "High"."""


def at_most(count: int) -> Any:
    """For `Annotated[list[...], at_most(3)]`: keeps a small model from listing for ever, and refuses no reply."""
    return Field(json_schema_extra={"maxItems": count})


def label(synonyms: Mapping[str, str] | None = None) -> BeforeValidator:
    """For `Annotated[Literal[...], label()]`: ignores case and punctuation, and never matches a part of a label."""

    def normalise(value: object) -> object:
        if not isinstance(value, str) or "?" in value:
            return value
        name = "_".join(re.findall(r"[^\W_]+", value.lower()))
        return (synonyms or {}).get(name, name)

    return BeforeValidator(normalise)


def read_reply(text: str, reply: type[Reply]) -> Reply:
    value = _json_in(text)
    if isinstance(value, list):
        value = _as_object(value, reply)
    if not isinstance(value, dict) or not value.keys() & reply.model_fields.keys():
        raise UnreadableReply(f"it is not an object with the fields {', '.join(reply.model_fields)}")
    try:
        return reply.model_validate(value)
    except ValidationError as error:
        raise UnreadableReply(describe_invalid(error)) from None


def _json_in(text: str) -> object:
    """The one JSON value in a reply, less any thinking, code fence or courtesy around it."""
    if text.lstrip().startswith("<think>"):
        text = text.partition("</think>")[2]
    blocks = text.split("```")
    for candidate in (text, *blocks[1:2] * (len(blocks) == 3)):
        if opening := re.search(r"[{\[]", candidate):
            end = candidate.rfind("}" if opening[0] == "{" else "]")
            try:
                return json.loads(candidate[opening.start() : end + 1], strict=False)
            except (ValueError, RecursionError):
                continue
    raise UnreadableReply("it is not one complete JSON object" if text.strip() else "it is empty")


def _as_object(items: list[object], reply: type[BaseModel]) -> object:
    """A list that holds just the object, or that is the object's only list."""
    lists = [name for name, field in reply.model_fields.items() if get_origin(field.annotation) is list]
    if len(items) == 1 and isinstance(items[0], dict) and items[0].keys() & reply.model_fields.keys():
        return items[0]
    return {lists[0]: items} if len(lists) == 1 else items
