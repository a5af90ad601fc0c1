"""Who speaks where, in a transcript or an e-mail thread."""

import re
from collections import Counter
from dataclasses import dataclass

from factaudit.report import Span
from factaudit.text.grammar import grammar
from factaudit.text.lexicon import HAN

_NAME = r"[A-ZÀ-Þ][\w.'’-]*(?: [A-ZÀ-Þ\d][\w.'’-]*){0,3}"
_LABEL = re.compile(
    rf"^[ *]*(?P<time>[\[(]?\d\d?:\d\d(?::\d\d)?[\])]? *)?(?P<name>{_NAME}|[{HAN}]{{1,4}})"
    rf"(?:,[^:\n]{{1,40}}| ?[(\[（][^)\]）\n]*[)\]）])?\**(?::\**\s|：)",
    re.MULTILINE,
)
_SHORT_TURN = 300


@dataclass(frozen=True)
class Turn:
    speaker: str
    span: Span
    """What is said, without the label."""
    only_asks: bool = False
    """True for an interviewer's words that the reply does not confirm. They are no evidence."""


def find_turns(text: str, language: str) -> list[Turn]:
    """In order. Empty for any other kind of text."""
    rules = grammar(language, "speakers")
    senders = list(rules.compile("(?m:<sender>)").finditer(text))
    labels = senders or _spoken_labels(text)
    ends = [label.start() for label in labels[1:]] + [len(text)]
    turns = [
        Turn(_full_name(label["name"] if not senders else label[label.lastindex or 0], text), (label.end(), end))
        for label, end in zip(labels, ends, strict=False)
    ]
    asking = [text[slice(*turn.span)].rstrip().endswith(("?", "？")) for turn in turns]
    spoken, asked = (
        Counter(turn.speaker for turn, asks in zip(turns, asking, strict=True) if asks or every)
        for every in (True, False)
    )
    for place, turn in enumerate(turns):
        # In a thread, the reply stands above the message that it quotes.
        reply = turns[place - 1 : place] if senders else turns[place + 1 : place + 2]
        is_agreed = any(rules.compile(r"\W*<agrees><edge>").match(text, one.span[0]) for one in reply)
        interviews = 2 * asked[turn.speaker] > spoken[turn.speaker] or rules.words("interviewers").match(turn.speaker)
        is_short = turn.span[1] - turn.span[0] <= _SHORT_TURN
        if (
            is_short
            and not is_agreed
            and interviews
            and (asking[place] or (place and not senders))
            and (place or not senders)
        ):
            turns[place] = Turn(turn.speaker, turn.span, only_asks=True)
    return turns


def _spoken_labels(text: str) -> list[re.Match[str]]:
    """A heading such as "Results:" looks like a speaker's label, but comes once and is not in capitals."""
    labels = list(_LABEL.finditer(text))
    counts = Counter(label["name"] for label in labels)
    is_marked = any(label["time"] or (label["name"].isupper() and " " in label["name"]) for label in labels)
    return labels if is_marked or (len(counts) > 1 and max(counts.values()) > 1) else []


def _full_name(label: str, text: str) -> str:
    """A transcript often gives the whole name once, and then a surname, a first name or initials."""
    label = label.strip()
    if " " in label or not label.isascii():
        return label.title() if label.isupper() else label
    word = r"[A-ZÀ-Þ][\w'’-]+"
    forms = [rf"{word} (?i:{re.escape(label)})", rf"(?i:{re.escape(label)}) {word}"]
    if len(label) == 2 and label.isupper():
        forms = [rf"{re.escape(label[0])}[\w'’-]+ {re.escape(label[1])}[\w'’-]+"]
    found = next(filter(None, (re.search(rf"\b{form}\b", text[:5000]) for form in forms)), None)
    name = found[0] if found else label
    return name.title() if name.isupper() and len(name) > 2 else name
