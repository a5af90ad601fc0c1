"""From a PDF's lines to paragraphs: without running heads, column by column, and with broken words joined."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from statistics import median

from factaudit.intake.body import Body, Run, tidy
from factaudit.intake.header_rows import count_header_rows
from factaudit.text.lexicon import word_set
from factaudit.text.row_lines import CELL_SEPARATOR
from factaudit.text.wraps import BULLET, NOTE_LABEL, is_finished, joint

_PAGE_NUMBER = re.compile(r"[-–—\s]*(?:page|seite|第)?\s*\d{1,3}\s*(?:(?:of|von|/)\s*\d+|页)?[-–—\s]*", re.IGNORECASE)
_LABEL = re.compile(r"\W|\w{1,2}[.)]|\[\d+\]")
_COMPOUND = re.compile(r"\w+(?:-\w+)*")
_MARGIN = 0.12  # of a page's height, where running heads stand


@dataclass(eq=False)
class Line:
    """In points from the page's lower left corner. `size` is the height of its type."""

    runs: list[Run]
    left: float
    right: float
    bottom: float
    size: float
    cells: list[list[Run]] = field(default_factory=list)
    """Where it is a table's row."""
    page: int = 0

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def is_level_with(self, other: "Line") -> bool:
        return abs(other.bottom - self.bottom) < 0.6 * max(other.size, self.size)

    def is_continued_by(self, other: "Line") -> bool:
        size = max(other.size, self.size)
        return self.is_level_with(other) and -2 * size < other.left - self.right < 0.8 * size


@dataclass
class Sheet:
    lines: list[Line]
    bottom: float
    top: float


def read_sheets(sheets: list[Sheet]) -> Body:
    _drop_running_heads(sheets)
    paragraphs: list[list[Line]] = []
    columns = ((page, one) for page, sheet in enumerate(sheets, 1) for one in _columns(sheet.lines) if one)
    for page, column in columns:
        found = list(_paragraphs([replace(row, page=page) for row in _rows(column)]))
        # A sentence may run on from the last column or page, past the notes at its foot.
        earlier = next((lines for lines in paragraphs[:-6:-1] if _same_type(lines[-1], found[0][0])), None)
        if earlier and _runs_on(earlier, found[0][0]):
            earlier += found.pop(0)
        paragraphs += found
    vocabulary = {word for lines in paragraphs for line in lines for word in _COMPOUND.findall(line.text.lower())}
    body = Body()
    for lines in paragraphs:
        _mark_pages(body, lines, vocabulary)
        if lines[0].cells:
            body.add_row(lines[0].cells)
        else:
            body.add(_joined(lines, vocabulary))
    if len(body.paragraphs) > 1 and paragraphs[0][0].size > 1.2 * median(lines[0].size for lines in paragraphs[1:]):
        body.title = body.paragraphs[0]
    return body


def _mark_pages(body: Body, lines: list[Line], vocabulary: set[str]) -> None:
    body.mark(f"p. {lines[0].page}")
    for number, (above, line) in enumerate(pairwise(lines), 1):
        if line.page != above.page:
            before = tidy("".join(run.text for run in _joined(lines[:number], vocabulary)))
            body.mark(f"p. {line.page}", len(before))


def without_line_numbers(lines: list[Line]) -> list[Line]:
    """Drop numbers that count up evenly in a margin beside running text. A table's column of ranks is kept."""
    numbers = [line for line in lines if re.fullmatch(r"\d{1,4}", line.text)]
    text = [
        line for line in lines if not re.fullmatch(r"\d{1,4}", line.text) and line.right - line.left > 9 * line.size
    ]
    if len(numbers) < 3 or not text:
        return lines
    left, right = min(line.left for line in text), max(line.right for line in text)
    for margin in ([one for one in numbers if one.right < left], [one for one in numbers if one.left > right]):
        margin.sort(key=lambda line: -line.bottom)
        steps = [int(line.text) - int(above.text) for above, line in pairwise(margin)]
        if len(steps) < 2 or max(map(steps.count, (1, 5, 10))) < 0.8 * len(steps):
            continue
        beside = [[line for line in lines if line is not one and line.is_level_with(one)] for one in margin[:60]]
        is_table = 2 * sum(any(line not in text for line in row) and len(row) > 1 for row in beside) > len(beside)
        carried_on = sum(bool(row) and not row[0].text[0].isupper() and row[0] in text for row in beside)
        if not is_table and 5 * carried_on >= len(beside):
            dropped = set(margin)
            lines = [line for line in lines if line not in dropped]
    return lines


def _drop_running_heads(sheets: list[Sheet]) -> None:
    """Drop lines in the top and bottom margins that recur on other pages, apart from their page number."""
    marginal = [
        {line: _shapes(line, number) for line in sheet.lines if _in_margin(line, sheet)}
        for number, sheet in enumerate(sheets)
    ]
    counts = Counter(shape for lines in marginal for shape in set().union(*lines.values()))
    often = max(2, len(sheets) / 3)  # for a sentence. A chapter's name may head only two pages.
    for sheet, lines in zip(sheets, marginal, strict=True):
        heads = {
            line
            for line, shapes in lines.items()
            if max(counts[shape] for shape in shapes) >= (often if is_finished(line.text) else 2)
            or (_PAGE_NUMBER.fullmatch(line.text) and _is_outermost(line, sheet))
        }
        sheet.lines = [line for line in sheet.lines if line not in heads] or sheet.lines


def _in_margin(line: Line, sheet: Sheet) -> bool:
    return min(line.bottom - sheet.bottom, sheet.top - line.bottom) < _MARGIN * (sheet.top - sheet.bottom)


def _is_outermost(line: Line, sheet: Sheet) -> bool:
    others = [other.bottom - line.bottom for other in sheet.lines if other is not line]
    return all(distance > line.size for distance in others) or all(distance < -line.size for distance in others)


def _shapes(line: Line, page: int) -> set[tuple[str, int]]:
    """Keys by which a running head is matched across pages: its text and height, with numbers relative to the page."""
    text = line.text
    counted = (f"{text[: n.start()]}<{int(n[0]) - page}>{text[n.end() :]}" for n in re.finditer(r"\d{1,4}", text))
    return {(shape, round(line.bottom / 4)) for shape in (text, *counted)}


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    """In reading order. A line that crosses the gutter, such as a heading, ends the columns above it."""
    gutter = _gutter(lines)
    if gutter is None:
        yield lines
        return
    left: list[Line] = []
    right: list[Line] = []
    across: list[Line] = []
    for line in sorted(lines, key=lambda line: (-round(line.bottom), line.left)):
        crosses = line.left < gutter < line.right or bool(across and _ends_paragraph(across[-1], line))
        if crosses and (left or right):
            yield from (*_columns(left), *_columns(right))
            left, right = [], []
        elif across and not crosses:
            yield across
            across = []
        (across if crosses else left if line.left < gutter else right).append(line)
    yield from (across, *_columns(left), *_columns(right))


def _ends_paragraph(above: Line, line: Line) -> bool:
    close = above.bottom - line.bottom < 1.5 * line.size and abs(above.left - line.left) < line.size
    return close and _same_type(above, line) and not is_finished(above.text)


def _gutter(lines: list[Line]) -> float | None:
    """Where the gap between two columns of running text is. A table's cells are too short to count."""
    wide = [line for line in lines if line.right - line.left > 9 * line.size]
    for edge, count in Counter(round(line.left) for line in wide).most_common(6):
        right = [line for line in wide if round(line.left) == edge]
        low, high = min(line.bottom for line in right), max(line.bottom for line in right)
        beside = [line for line in lines if low - line.size <= line.bottom <= high + line.size and line.left < edge - 2]
        left = [line for line in beside if line.right < edge and line.right - line.left > 9 * line.size]
        if count >= 2 and len(left) >= max(2, len(beside) / 2):
            return edge - 2
    return None


def _rows(lines: list[Line]) -> Iterator[Line]:
    """Pieces on one baseline as one line: the cells of a table, or words that justification set far apart."""
    rows = [[lines[0]]]
    for before, line in pairwise(lines):
        if before.is_level_with(line) and line.left >= before.right - line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    in_table = [_is_table_row(rows, number) for number in range(len(rows))]
    for is_table, group in groupby(zip(rows, in_table, strict=True), key=lambda pair: pair[1]):
        part = [row for row, _ in group]
        gap = Run(CELL_SEPARATOR if is_table else " ")
        for row, cells in zip(part, _in_columns(part) if is_table else [[]] * len(part), strict=True):
            runs = [run for piece in row for run in (gap, *piece.runs)][1:]
            yield Line(runs, row[0].left, row[-1].right, row[-1].bottom, row[-1].size, cells)


def _is_table_row(rows: list[list[Line]], number: int) -> bool:
    row, neighbours = rows[number], [*rows[max(0, number - 1) : number], *rows[number + 1 : number + 2]]
    if len(row) < 2 or _LABEL.fullmatch(row[0].text):
        return False
    below = rows[number + 1 : number + 3]
    heads_table = len(below) == 2 and len(below[0]) >= len(row) and _lines_up(*below) and len(row[0].text) < 40
    return heads_table or any(_lines_up(row, other) for other in neighbours)


def _in_columns(rows: list[list[Line]]) -> list[list[list[Run]]]:
    """The fullest row gives the columns. An upper header covers those that lie nearer to it than to another."""
    columns = max(reversed(rows), key=len)
    grid: list[list[list[Run]]] = []
    for row in rows:
        cells: list[list[Run]] = [[] for _ in columns]
        for index, piece in enumerate(row):
            if len(row) < len(columns):
                index = min(range(len(columns)), key=lambda column: _distance(columns[column], piece))
            cells[index] = [*cells[index], Run(" "), *piece.runs]
        grid.append(cells)
    upper = [piece for piece in rows[0] if piece.left > columns[0].right]
    texts = [["".join(run.text for run in cell).strip() for cell in cells] for cells in grid[:12]]
    if upper and len(upper) <= (len(columns) - 1) / 2 and count_header_rows(texts) > 1:
        share, uneven = divmod(len(columns) - 1, len(upper))
        for index, column in enumerate(columns[1:]):
            nearest = min(upper, key=lambda piece: _distance(column, piece))
            grid[0][index + 1] = (nearest if uneven else upper[index // share]).runs
    return grid


def _distance(one: Line, other: Line) -> float:
    """Negative where they overlap."""
    return max(one.left, other.left) - min(one.right, other.right)


def _lines_up(row: list[Line], other: list[Line]) -> bool:
    """Does each cell after the first stand under one of `other`? Two justified lines only end alike."""
    return all(
        any(abs(a.left - b.left) < 1 or (abs(a.right - b.right) < 1 and a.text[-1].isdigit()) for b in other[1:])
        or any(abs(a.left + a.right - b.left - b.right) < 2 for b in other[1:])
        for a in row[1:]
    )


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    steps = [(above.bottom - line.bottom) / max(line.size, 1) for above, line in pairwise(lines)]
    steps = sorted(step for step in steps if step > 0.6) or [0]
    widest_step = min(1.25 * steps[len(steps) // 4], 2.6)
    margin = max(line.right for line in lines)
    paragraph = [lines[0]]
    for above, line in pairwise(lines):
        set_off = above.bottom - line.bottom > widest_step * line.size or not _same_type(above, line)
        if set_off or _begins_paragraph(line, above, margin):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    yield paragraph


def _begins_paragraph(line: Line, above: Line, margin: float) -> bool:
    text, finished = line.text, is_finished(above.text)
    first_word = (line.right - line.left) * (text.index(" ") if " " in text else 1) / len(text)
    stops_short = above.right + first_word + 2 * line.size < margin
    indented = line.left - above.left > 0.7 * line.size
    if CELL_SEPARATOR in text + above.text or NOTE_LABEL.match(text):
        return True
    if BULLET.match(text):
        return stops_short or finished or not text[0].isdigit()
    if finished:
        return stops_short or indented
    is_heading = above.right - above.left < 0.6 * (margin - above.left) and above.text[0].isupper()
    return text[0].isupper() and stops_short and (indented or is_heading)


def _same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.14 * other.size


def _runs_on(lines: list[Line], following: Line) -> bool:
    last = lines[-1].text
    is_row = CELL_SEPARATOR in last + following.text
    return not is_finished(last) and not is_row and (len(lines) > 1 or following.text[0].islower())


def _joined(lines: list[Line], vocabulary: set[str]) -> Iterator[Run]:
    for line, following in pairwise(lines):
        url = line.runs[-1].url if line.runs[-1].url == following.runs[0].url else None
        if _is_broken_word(line.text, following.text, vocabulary):
            yield from line.runs[:-1]
        else:
            in_address = re.search(r"://\S*[/_=?&]$", line.text) and re.match(r"[a-z\d]\S*[/._=-]\w", following.text)
            yield from (*line.runs, Run("" if in_address else joint(line.text, following.text), url))
    yield from lines[-1].runs


def _is_broken_word(line: str, following: str, vocabulary: set[str]) -> bool:
    """Was the hyphen at the line's end added by the typesetter ("har-bour"), and not the writer ("well-known")?"""
    last, first = line.rpartition(" ")[2].lstrip("(“„\"'‘"), _COMPOUND.match(following)
    if not (last.endswith("-") and last[:-1].isalpha() and first and first[0][0].islower()) or joint(line, following):
        return False
    head, tail = last[:-1].lower(), first[0].lower()
    if head + tail in vocabulary or f"{head}-{tail}" in vocabulary:
        return head + tail in vocabulary
    return "-" not in tail and not (len(tail) > 2 and head in word_set("en", "sentences", "hyphenated"))
