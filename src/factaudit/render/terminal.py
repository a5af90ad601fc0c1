"""The report for a terminal, with the verdict last. Lines are wrapped only on a screen, so that piped output greps."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from factaudit.render import wording
from factaudit.render.inert import one_line
from factaudit.render.outline import Detail, Entry, Outline
from factaudit.render.triage import count_of_the_rest, sections_for_action
from factaudit.report import Report

_COLOURS: dict[wording.Tone, str] = {"good": "green", "bad": "red", "doubt": "yellow", "quiet": "default"}
_WIDEST = 110
_LABEL_WIDTH = 12

# The start of a line, and its text. Further lines of a wrapped text are indented as far as the start reaches.
Line = tuple[Text, Text]


def write(reports: Sequence[Report], *, everything: bool = False) -> str:
    return "\n".join(_plain(report, everything) for report in reports)


def print_report(report: Report, console: Console, *, everything: bool = False) -> None:
    report = report.as_decided()
    if not console.is_terminal:
        console.file.write(_plain(report, everything))
        return
    for start, text in _lines(report, everything):
        width = max(20, min(console.width, _WIDEST) - start.cell_len)
        for number, part in enumerate(text.wrap(console, width, overflow="fold")):
            line = (Text(" " * start.cell_len) if number else start) + part
            line.rstrip()
            console.print(Text(line.plain) if console.no_color else line, soft_wrap=True)


def _plain(report: Report, everything: bool) -> str:
    return "".join(f"{start.plain}{text.plain}".rstrip() + "\n" for start, text in _lines(report, everything))


def _lines(report: Report, everything: bool) -> Iterator[Line]:
    document, outline = report.document, Outline(report, brief=not everything)
    # The answer to `verify` is its evidence, and that to `score` its factors, whether or not anything is wrong.
    is_triaged = not everything and report.command in ("check", "audit")
    yield _line(wording.title_of(report), "bold")
    where = document.path if document.title else None
    yield _line(_joined([report.command, where, document.url, document.date, report.run_id]), "dim")
    for section in sections_for_action(outline) if is_triaged else outline.sections():
        yield _line("")
        yield _line(section.title, "bold underline")
        if section.note:
            yield _line(section.note, "dim")
        for entry in section.entries:
            yield from _entry(entry)
    yield _line("")
    if is_triaged and (rest := count_of_the_rest(report)):
        yield _line(f"Not shown: {rest}. Add --all to see everything.")
    yield _line(f"{wording.spending(report.usage)}. {wording.disclosure(report.usage)}", "dim")
    yield from _verdict(report)


def _entry(entry: Entry) -> Iterator[Line]:
    facts = _joined([entry.place, *entry.facts])
    if entry.badge:
        yield _line("")
        yield Text(), Text.assemble(_badge(entry.badge), "  ", (facts, "dim"))
    elif facts:
        yield _line(facts, "bold", start="  ")
    if entry.text:
        yield _line(entry.text, start="    " if facts and not entry.badge else "  ")
    for detail in entry.details:
        yield from _detail(detail)


def _detail(detail: Detail) -> Iterator[Line]:
    label = f"    {detail.label:{_LABEL_WIDTH}}"
    if source := detail.source:
        yield _line(f"“{detail.text}”", "italic", start=label)
        url = source.url if source.url != source.label else None
        yield _line(
            _joined([wording.source_label(source), detail.where, source.date, url]), "dim", start=" " * len(label)
        )
    else:
        text = _joined([detail.text, detail.url if detail.url != detail.text else None])
        yield _line(text, "green" if detail.label in ("correction", "suggestion") else "", start=label)


def _verdict(report: Report) -> Iterator[Line]:
    if report.summary:
        yield _line("")
        yield _line(report.summary)
    if report.verdict:
        facts = _joined(wording.verdict_facts(report))
        yield Text(), Text.assemble(("Verdict: ", "bold"), _badge(wording.verdict_badge(report)), "  ", (facts, "dim"))


def _badge(badge: wording.Badge) -> Text:
    return Text(f"{badge.sign} {badge.label}", f"bold {_COLOURS[badge.tone]}")


def _line(text: str, style: str = "", start: str = "") -> Line:
    return Text.assemble((start, "dim")), Text.assemble((one_line(text), style))


def _joined(parts: Sequence[object]) -> str:
    return one_line(" · ".join(str(part) for part in parts if part))
