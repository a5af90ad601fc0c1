"""The report as Markdown, in which text from a document or a source stays text."""

import re
from collections.abc import Iterator, Sequence

from factaudit.render import wording
from factaudit.render.inert import one_line, web_address
from factaudit.render.outline import Detail, Entry, Outline, Section, filled
from factaudit.report import Report

# Inline markup and HTML; the start of a list or a rule; and what GitHub makes a link of unasked.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&#|~$@{]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def write(reports: Sequence[Report]) -> str:
    return "\n".join("\n\n".join(_blocks(report)) + "\n" for report in reports)


def _blocks(report: Report) -> Iterator[str]:
    yield f"# {_escaped(wording.title_of(report))}"
    facts = [f"factaudit {report.command}", f"{report.checked_at:%Y-%m-%d}", *wording.verdict_facts(report)]
    verdict = [f"Verdict: {_badge(wording.verdict_badge(report))}"] if report.verdict else []
    yield " · ".join(verdict + facts)
    if report.summary:
        yield _escaped(report.summary)
    references = Section("References", [Entry(cited.citation, url=cited.url) for cited in report.references])
    sections = filled(*Outline(report).sections(), references)
    for section in sorted(sections, key=lambda section: section.title == Outline.SOUND_CLAIMS):
        yield f"## {section.title}"
        if section.note:
            yield _escaped(section.note)
        if section.entries:
            yield "\n".join(map(_entry, section.entries))
    yield "---"
    yield _escaped(f"{wording.spending(report.usage)}. {wording.disclosure(report.usage)}")


def _entry(entry: Entry) -> str:
    facts = _escaped(" · ".join(filter(None, [entry.place, *entry.facts])))
    text = _linked(entry.text, entry.url)
    if entry.badge:
        head = f"{_badge(entry.badge)} {text}" + (f" ({facts})" if facts else "")
    else:
        head = f"**{facts}** {text}" if facts else text
    return "\n".join([f"- {head.strip()}", *(f"  - {_detail(detail)}" for detail in entry.details)])


def _detail(detail: Detail) -> str:
    label = f"*{detail.label.capitalize()}:*"
    if source := detail.source:
        facts = "".join(f", {_escaped(str(fact))}" for fact in (detail.where, source.date) if fact)
        return f"{label} “{_escaped(detail.text)}” — {_linked(wording.source_label(source), source.url)}{facts}"
    return f"{label} {_linked(detail.text, detail.url)}"


def _badge(badge: wording.Badge) -> str:
    return f"**{_escaped(badge.sign)} {badge.label}**"


def _linked(text: str, url: str | None) -> str:
    address = web_address(url)
    return f"[{_escaped(text)}](<{address}>)" if address else _escaped(text)


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", one_line(text)))
