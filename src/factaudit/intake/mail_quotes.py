"""An e-mail's own words, kept apart from the earlier messages that it quotes."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

_MARKS = re.compile(r"(?: ?>(?![=\d]))* ?")
_WROTE = (
    r"On\s(?=[^\n]{0,60}\d)(?:[^\n]|\n(?!\n)){1,250}?\swrote\s?:|Am\s(?=[^\n]{0,30}\d)(?:[^\n]|\n(?!\n)){0,120}?"
    r"\sschrieb\s(?:[^\n:]|\n(?!\n)){1,150}:|[^\n]{1,120}\sschrieb\sam\s[^\n]{1,60}:$|[^\n]{1,200}写道[:：]"
    r"|[^\n]{1,100}@[^\n]{1,60}\swrote:$"
)
_OTHER_FIELD = r"(?:To|Cc|Subject|Reply-To|Importance|An|Betreff|Kopie|收件人|抄送|主题)\s?[:：]"
_DATE_FIELD = r"(?:Sent|Date|Gesendet|Datum|发送时间|日期)\s?[:：]"
# Outlook quotes, and all programs forward, under the earlier message's header lines.
_HEADER = (
    r"(?:(?:[-_]{3,}[^\n]{0,40}|Begin forwarded message:)\s+)?\*?(?:From|Von|发件人)\s?[:：]\*?\s*"
    r"(?P<sender>[^\n]{1,200}?)"
    rf"(?:\s+\*?{_OTHER_FIELD}[^\n]*?){{0,3}}\s+\*?{_DATE_FIELD}\*?\s*(?P<date>[^\n]{{1,80}}?)"
    rf"(?:\s+\*?{_OTHER_FIELD}[^\n]*)*$"
)
_ATTRIBUTION = re.compile(rf"^(?:{_HEADER}|{_WROTE})", re.MULTILINE)
_DEEPEST = 8


def with_quotes_marked(text: str, blocks_of: Callable[[str], list[str]]) -> Iterator[str]:
    """The blocks of a message. Those of a quoted one follow its "On ..., Name wrote:", and begin with "> "."""
    unmarked, outer = 0, 0  # `unmarked` counts quoted messages without ">", which run to the end
    for depth, stretch in _stretches(text):
        done = 0
        for line in _ATTRIBUTION.finditer(stretch):
            before, done = stretch[done : line.start()], line.end()
            yield from (_marked(block, depth + unmarked) for block in blocks_of(before))
            is_inside_its_quote = depth > outer and not stretch[: line.start()].strip()
            said = f"On {line['date']}, {line['sender']} wrote:" if line["sender"] else line[0]
            yield _marked(" ".join(said.split()), depth + unmarked - is_inside_its_quote)
            if inline := re.match(r"\s*> ?", stretch[done : done + 9]):
                done += inline.end()
            unmarked += not is_inside_its_quote and bool(stretch[done : done + 200].strip())
        yield from (_marked(block, depth + unmarked) for block in blocks_of(stretch[done:]))
        outer = depth


def _stretches(text: str) -> Iterator[tuple[int, str]]:
    """Runs of lines with equally many ">", as that count and the bare text. An empty line continues a run."""
    lines, depth = [], 0
    for line in re.split(r"\r\n?|\n", text):
        marks = match[0] if line.lstrip(" ").startswith(">") and (match := _MARKS.match(line)) else ""
        depth = marks.count(">") if line[len(marks) :].strip() else depth
        lines.append((depth, line[len(marks) :]))
    for depth, group in groupby(lines, key=lambda line: line[0]):
        yield depth, "\n".join(line for _, line in group)


def _marked(block: str, depth: int) -> str:
    return "> " * min(depth, _DEEPEST) + block
