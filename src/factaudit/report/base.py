"""What all parts of the report share."""

from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Span: TypeAlias = tuple[int, int]
"""`[start, end)` in code points. In a report, of `document.text`; a quote's is of its source's text."""

Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Truth: TypeAlias = Annotated[int, Field(ge=0, le=100)]


class Model(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True, defer_build=True
    )


def overlaps(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]


def contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
