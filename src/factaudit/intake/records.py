"""The rows of a JSON Lines or CSV file, however a spreadsheet or a script saved it."""

import csv
import datetime as dt
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from factaudit.errors import InputError
from factaudit.intake.field_dates import column_order, read_date
from factaudit.text.mojibake import mend
from factaudit.text.traced import Traced

TOO_MANY_CELLS = "it has more cells than the header; put quotation marks around a cell that holds the separator"

Rows = list[tuple[int, list[str]]]
"""Each with the line on which it begins."""

_FENCED = re.compile(r"```\w*(\s.*)```\s*", re.DOTALL)  # as a chatbot hands a file over
_SAMPLE = 20_000  # characters
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TITLE_ROWS = 20  # that may stand above a header

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole article


@dataclass
class Record:
    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    fault: str | None = None
    """Why the line could not be read."""
    day_first: bool | None = None
    """What the file's other dates show."""

    def date(self) -> dt.date | None:
        """Raises ValueError, whose message names the value and the remedy."""
        value = self.fields.get("date")
        return None if value is None else read_date(str(value), self.day_first)


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(?:\[\s*)?\{", text))


def read_json(text: str, names: Mapping[str, str]) -> list[Record]:
    """JSON Lines, or one array or object over several lines. `names` maps other names of fields to the usual ones."""
    text = _unfenced(text)
    with suppress(ValueError, RecursionError):
        whole = _loads(text)
        values = whole if isinstance(whole, list) else [whole]
        return _dated([_record(number, value, names) for number, value in enumerate(values, 1)])
    records = []
    # Not `splitlines`: JSON strings may hold U+2028 and its like.
    for number, line in enumerate(text.split("\n" if "\n" in text else "\r"), 1):
        if (line := line.lstrip("\ufeff").strip("\x1a \t\r,")) and not line.startswith(("#", "//")):
            try:
                records.append(_record(number, _loads(line), names))
            except (ValueError, RecursionError):
                known = re.match(r'\{\s*"id"\s*:\s*"?([^",}\\]+)', line)
                fault = "it is not valid JSON; write one whole object on each line"
                records.append(Record(number, {"id": known[1]} if known else {}, fault))
    return _dated(records)


def read_rows(text: str, name: str) -> Rows:
    text = _unfenced(mend(Traced.of(text)).text.rstrip("\x1a").replace("\0", ""))
    delimiter = _delimiter(text)
    try:
        return list(_rows(text, delimiter, strict=True))
    except csv.Error as error:
        if delimiter != "\t":
            raise InputError(f"{name} has a quotation mark out of place {error}. Double those inside a cell.") from None
        return list(_rows(text, delimiter, quoting=csv.QUOTE_NONE))


def read_table(text: str, name: str, names: Mapping[str, str], needed: set[str]) -> list[Record]:
    return records_of(read_rows(text, name), names, needed)


def records_of(rows: Rows, names: Mapping[str, str], needed: set[str]) -> list[Record]:
    """The rows under the first one that names a `needed` column, else under the first one of the usual width."""
    rows = [row for row in rows if "".join(row[1]).strip()]
    if not rows:
        return []
    start = _header_index([cells for _, cells in rows[:_TITLE_ROWS]], names, needed)
    header = rows[start][1]
    is_known = bool(needed & set(_columns(header, names)))
    columns = _columns(header, names) if is_known else [cell.strip() for cell in header]
    records = []
    for line, cells in rows[start + 1 :]:
        fields = {column: cell.strip() for column, cell in zip(columns, cells, strict=False) if cell.strip()}
        if "".join(cells[len(columns) :]).strip():
            records.append(Record(line, fields, TOO_MANY_CELLS))
        elif cells != header:
            records.append(Record(line, fields))
    return _dated(records)


def _unfenced(text: str) -> str:
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


def _loads(text: str) -> Any:
    value = json.loads(text, strict=False)
    if _ESCAPED_SURROGATE.search(text):  # half of a pair, left by cutting a text short, cannot be written as UTF-8
        return json.loads(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False)))
    return value


def _record(line: int, value: object, names: Mapping[str, str]) -> Record:
    if not isinstance(value, dict):
        return Record(line, fault='it is not a JSON object; write it as {"text": "..."}')
    return Record(line, dict(zip(_columns(list(value), names), value.values(), strict=True)))


def _columns(header: list[str], names: Mapping[str, str]) -> list[str]:
    """In lower case. Another name stands for the usual one only where that is absent."""
    columns = [cell.strip().lower() for cell in header]
    for index, column in enumerate(columns):
        if column in names and names[column] not in columns:
            columns[index] = names[column]
    return columns


def _rows(text: str, delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, **dialect)
    line = 1
    try:
        for cells in reader:
            if not (line == 1 and "".join(cells).startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise csv.Error(f"in line {line}") from None


def _delimiter(text: str) -> str:
    from clevercsv import Detector

    if stated := re.match(r'"?sep=(.)', text):
        return stated[1]
    if re.match(r"\s*(?:text|claim|content)\s*[\r\n]", text, re.IGNORECASE):
        return ","  # one column, in whose sentences any mark may stand
    # A quoted cell may hold a whole article, and a sample that ended inside one would mislead.
    sample = re.sub(r'(?:"[^"]*")+', "cell", text[: 100 * _SAMPLE])[:_SAMPLE]
    dialect = Detector().detect(sample, delimiters=list(",;\t|"))
    return (dialect and dialect.delimiter) or ","


def _header_index(rows: list[list[str]], names: Mapping[str, str], needed: set[str]) -> int:
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    usual = max(Counter(filled).items(), key=lambda item: (item[1], item[0]))[0]
    named = [index for index, cells in enumerate(rows) if needed & set(_columns(cells, names))]
    wide = [index for index, count in enumerate(filled) if count >= usual]
    return min(set(named) & set(wide) or named or wide)


def _dated(records: list[Record]) -> list[Record]:
    day_first = column_order(str(record.fields["date"]) for record in records if "date" in record.fields)
    for record in records:
        record.day_first = day_first
    return records
