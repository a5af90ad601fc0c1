from typing import Annotated, Literal

import pytest
from pydantic import BaseModel

from factaudit.llm import Confidence, label
from factaudit.llm.replies import UnreadableReply, read_reply


class Opinion(BaseModel):
    verdict: Annotated[Literal["accurate", "misleading"], label({"inaccurate": "misleading"})]
    confidence: Confidence = 0.5


class Opinions(BaseModel):
    opinions: list[Opinion] = []


@pytest.mark.parametrize(
    "text",
    [
        '{"verdict": "accurate"}',
        '[{"verdict": "Accurate."}]',
        'Here it is [as asked]:\n```json\n{"verdict": "ACCURATE"}\n```\nAnything else?',
        '<think>Perhaps {"verdict": "misleading"}</think>{"verdict": "accurate"}',
    ],
)
def test_an_object_is_found_in_its_wrapping(text):
    assert read_reply(text, Opinion).verdict == "accurate"


def test_a_bare_list_fills_the_only_list():
    assert read_reply('[{"verdict": "Inaccurate"}]', Opinions).opinions == [Opinion(verdict="misleading")]


@pytest.mark.parametrize(("said", "share"), [('"High"', 0.85), ('"70%"', 0.7), ("70", 0.7), ('"0,7"', 0.7), ("1", 1)])
def test_confidence_is_read_in_its_usual_forms(said, share):
    assert read_reply(f'{{"verdict": "accurate", "confidence": {said}}}', Opinion).confidence == share


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("", Opinion),
        ("It is accurate.", Opinion),
        ('{"verdict": "not accurate"}', Opinion),
        ('{"verdict": "accurate?"}', Opinion),
        ('[{"verdict": "accurate"}, {"verdict": "misleading"}]', Opinion),
        ('{"verdict": "accurate"} or {"verdict": "misleading"}', Opinion),
        *(
            (f'{{"verdict": "accurate", "confidence": {c}}}', Opinion)
            for c in ("7", "true", "170", '"not high"', "NaN")
        ),
        ('{"opinions": [{"verdict": "accurate"}, {"verd', Opinions),
        ('{"error": "overloaded"}', Opinions),
        ("[" * 5000 + "]" * 5000, Opinions),
    ],
    ids=lambda value: str(value)[:50],
)
def test_what_has_no_plain_reading_is_refused(text, reply):
    with pytest.raises(UnreadableReply):
        read_reply(text, reply)
