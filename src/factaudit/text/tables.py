"""The tables in a text. A cell is known by its row, its column's headers, and the unit that they or a caption give."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from factaudit.report import Span
from factaudit.text.figures import Figure, find_figures, kind_of_unit
from factaudit.text.grammar import grammar
from factaudit.text.words import terms

_LINE = re.compile(r"[^\r\n]*\S")
_RULE = re.compile(r"[\s|:+]*-[-\s|:+]*")
_FIELD = re.compile(r"\s*([^:;]{1,60}): ([^;]{0,80}?)(?:;|\.?$)")
_NUMBER = re.compile(r"[^\w]{0,3}(?:[A-Z]{1,3}[$ ]?)?[\d.,\s]*\d\D{0,12}")
_YEAR = re.compile(
    r"(?<![\d,.=])(?:(?P<year>(?:19|20)\d\d)|FY ?(?P<short>\d\d))(?P<split>[/–-]\d\d(?:\d\d)?)?(?![\d,])"
)
_QUARTER = re.compile(r"\b(?:Q([1-4])|H([12]))\b", re.IGNORECASE)
_BARE_HEADER = re.compile(r"\(?(?:(?:in )?%|pct\.?|per ?cent|prozent|\+/?[-−]|±%?)\)?", re.IGNORECASE)
_LONGEST_CAPTION = 300


class Measure(NamedTuple):
    """What a header says of the numbers under it."""

    scale: float | None = None
    unit: str | None = None


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    language: str

    @cached_property
    def terms(self) -> frozenset[str]:
        """What it measures, without its unit and its period."""
        bare = grammar(self.language, "tables").compile("<edge><header_noise><edge>").sub(" ", self.header)
        return frozenset(term for term in terms(bare, self.language) if len(term) > 1 and not term[0].isdigit())

    @property
    def name(self) -> str:
        """Its header, without a unit in brackets."""
        return re.sub(r" ?[(（].*?[)）]", "", self.header) if any(self.measure) else self.header

    @cached_property
    def period(self) -> float | None:
        return period_of(self.header, self.language)

    @cached_property
    def measure(self) -> Measure:
        return _measure_in(self.header, self.language)


@dataclass(frozen=True, eq=False)
class Cell:
    row: "Row"
    column: Column
    text: str

    @cached_property
    def figure(self) -> Figure | None:
        """With the scale and unit of its headers. Its spans are in `text`."""
        language = self.column.language
        if not _NUMBER.fullmatch(self.text) or (self.is_label and _YEAR.search(self.text)):
            return None
        # Alone, a number such as 2015 would be read as a year.
        digits = f"{int(self.text):,}" if self.text.isdecimal() else ""
        found = find_figures(digits, "en") if digits else find_figures(self.text, language)
        if len(found) != 1:
            return None
        own, (scale, unit) = found[0], self._measure(found[0])
        is_negative = own.value > 0 and self.text.strip("$€£¥ ")[:1] in tuple("(-−–")
        return replace(
            own,
            value=own.value * (scale or 1) * (-1 if is_negative else 1),
            step=own.step * (scale or 1),
            precision=own.precision * (scale or 1),
            unit=own.unit or unit,
            kind=own.kind if own.unit or own.kind == "ordinal" else kind_of_unit(unit),
        )

    @property
    def measure(self) -> Measure:
        """The scale and the unit that the headers give and its own text does not."""
        own = next(iter(find_figures(self.text, self.column.language)), None)
        scale, unit = self._measure(own) if own else Measure()
        return Measure(scale, None if own and own.unit else unit)

    @property
    def is_label(self) -> bool:
        return self.column is self.row.table.columns[0]

    @property
    def period(self) -> float | None:
        return self.row.period if self.column.period is None else self.column.period

    def _measure(self, own: Figure) -> Measure:
        """From its column, else its row, else the table. "In millions" does not apply to percentages or prices each."""
        language, table = self.column.language, self.row.table
        near = [self.column.measure, _measure_in(self.row.label, language)]
        unit = own.unit or next((one.unit for one in (*near, table.measure) if one.unit), None)
        scale = next((one.scale for one in near if one.scale), None)
        apiece = grammar(language, "tables").words("apiece").search(f"{self.row.label} {self.column.header}")
        if scale is None and not apiece and table.measure.unit in (None, unit):
            scale = table.measure.scale
        has_own_scale = own.precision > 1 and not self.text[own.number_span[1] - 1 :][:1].isdigit()
        return Measure(None if has_own_scale or kind_of_unit(unit) in ("percent", "points") else scale, unit)


@dataclass(frozen=True, eq=False)
class Row:
    table: "Table"
    span: Span
    texts: list[str]

    @cached_property
    def cells(self) -> list[Cell]:
        return [Cell(self, column, text) for column, text in zip(self.table.columns, self.texts, strict=False) if text]

    @cached_property
    def label(self) -> str:
        """The words in its first two cells; else, if it opens with data, its first words; else its first cell."""
        worded = [text for text in self.texts[:2] if text and not _NUMBER.fullmatch(text)]
        if not worded and _is_data(self.texts[0]):
            worded = [text for text in self.texts if re.match(r"[^\W\d]", text) and not _NUMBER.fullmatch(text)][:1]
        return " ".join(worded) or self.texts[0]

    @cached_property
    def period(self) -> float | None:
        return period_of(" ".join([self.texts[0], self.label]), self.table.language)

    @property
    def is_total(self) -> bool:
        return bool(grammar(self.table.language, "tables").compile("<totals>").fullmatch(self.label))

    @property
    def spelled(self) -> str:
        """With the header of each cell, for a reader that sees this row alone."""
        named = (f"{cell.column.header} {cell.text}".strip() for cell in self.cells if cell.text != self.label)
        return f"{self.label}: {', '.join(named)}."


@dataclass(eq=False)
class Table:
    span: Span
    head: Span | None
    """Its header rows. None where each row names its own fields."""
    caption: str
    columns: list[Column]
    language: str
    rows: list[Row] = field(default_factory=list)

    @cached_property
    def measure(self) -> Measure:
        """From the caption, and from the top left header unless that column holds figures itself."""
        corner = "" if self.rows and _is_data(self.rows[0].texts[0]) else self.columns[0].header
        found = [_measure_in(text, self.language) for text in (corner, self.caption)]
        return Measure(found[0].scale or found[1].scale, found[0].unit or found[1].unit)


class _Line(NamedTuple):
    span: Span
    form: tuple[str, int] | None
    """Its separator and width, equal for the lines of one table."""
    cells: list[str]


def find_tables(text: str, language: str, title: str = "") -> list[Table]:
    """Those with bars between the cells, with commas, semicolons or tabs, or with `name: value` in each row."""
    tables, above = [], list[str]()
    for form, group in groupby(map(_split, _LINE.finditer(text)), key=lambda line: line.form):
        lines = list(group)
        if form and (table := _table(lines, " ".join([*above[::-1], title]), language)):
            tables.append(table)
        above = [text[slice(*line.span)][-_LONGEST_CAPTION:] for line in lines[-2:] if not form]
    return tables


def period_of(text: str, language: str) -> float | None:
    """A number that puts periods in order: the year, and a fraction for a later part of it."""
    rules = grammar(language, "tables")
    if years := list(_YEAR.finditer(text)):
        last, part = years[-1], _QUARTER.search(text)
        year = int(last["year"] or f"20{last['short']}") + 0.5 * bool(last["split"])
        spelled = rules.words("quarters").search(text)
        return year + int(part[1] or part[2] if part else rules.meaning("quarters", spelled[0]) if spelled else 0) / 10
    return float(rules.meaning("periods", word[0])) if (word := rules.words("periods").search(text)) else None


def _split(line: re.Match[str]) -> _Line:
    text = line[0].strip()
    if "|" in text:
        inner = text[1:-1] if text[0] == text[-1] == "|" else text
        cells = [cell.strip(" *_") for cell in inner.split("|")]
        return _Line(line.span(), ("|", len(cells)), cells)
    if text.count("; ") and "".join(found[0] for found in _FIELD.finditer(text)) == text:
        fields = _FIELD.findall(text)
        return _Line(line.span(), ("; ".join(name for name, _ in fields), 0), [value for _, value in fields])
    for mark in "\t;,":
        if mark in text and (mark == "\t" or text.count(f"{mark} ") < text.count(mark) / 2):
            cells = [cell.strip(' "') for cell in re.findall(rf'(?:^|{mark})("[^"]*"|[^{mark}]*)', text)]
            return _Line(line.span(), (mark, len(cells)) if max(map(len, cells)) <= 80 else None, cells)
    return _Line(line.span(), None, [])


def _table(lines: list[_Line], caption: str, language: str) -> Table | None:
    mark, width = lines[0].form or ("", 0)
    body = [line for line in lines if not _RULE.fullmatch("".join(line.cells))]
    depth = _header_depth(body) if width else 0
    is_ruled = len(body) < len(lines)
    has_numbers = any(_NUMBER.fullmatch(cell) for line in body[depth : depth + 5] for cell in line.cells)
    if len(body) <= depth or not (is_ruled or has_numbers) or (mark in ",;" and len(body) < 3):
        return None
    headers = list(_headers(body[:depth])) if depth else mark.split("; ")
    columns = [Column(header.replace("_", " "), language) for header in _with_their_subjects(headers)]
    head = (body[0].span[0], body[depth - 1].span[1]) if depth else None
    table = Table((lines[0].span[0], lines[-1].span[1]), head, caption, columns, language)
    table.rows = [Row(table, line.span, line.cells) for line in body[depth:]]
    return table


def _header_depth(lines: list[_Line]) -> int:
    """How many rows the header has. It goes on while a row divides the one above and has no numbers but years."""
    depth = 1
    while depth < min(3, len(lines) - 1):
        above, cells = lines[depth - 1].cells[1:], lines[depth].cells[1:]
        has_data = any(map(_is_data, cells))
        if has_data or not any(cells) or (all(above) and len(set(above)) == len(above) and lines[depth].cells[0]):
            break
        depth += 1
    return depth


def _headers(lines: list[_Line]) -> Iterator[str]:
    spanning = [""] * len(lines)
    for place, cells in enumerate(zip(*(line.cells for line in lines), strict=True)):
        spanning = [cell or (left if place > 1 else "") for cell, left in zip(cells, spanning, strict=True)]
        yield " ".join(dict.fromkeys(filter(None, [*spanning[:-1], cells[-1]])))


def _with_their_subjects(headers: list[str]) -> Iterator[str]:
    """In "Votes | % | Seats | %", each "%" is of what the column before it counts."""
    subject = ""
    for place, header in enumerate(headers):
        is_bare = _BARE_HEADER.fullmatch(header)
        yield f"{subject} {header}".strip() if is_bare else header
        if place and not is_bare:
            subject = re.sub(r" ?[(（].*?[)）]", "", header)


def _is_data(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not _YEAR.search(cell) and not _QUARTER.search(cell)


def _measure_in(header: str, language: str) -> Measure:
    rules, figures = grammar(language, "tables"), grammar(language, "figures")
    scales = (
        float(size)
        for size in rules.table["scales"]
        if rules.compile("|".join(rules.table["scales"][size].split())).search(header)
    )
    unit = rules.compile("<unit_of_header>").search(header)
    name = (
        unit
        and unit.lastgroup
        and (
            figures.meaning("prefixes", unit[unit.lastgroup])
            or figures.meaning("units", unit[unit.lastgroup])
            or rules.meaning("currencies", unit[unit.lastgroup])
        )
    )
    return Measure(max(scales, default=None), name or None)
