"""Does the time to read a file grow in step with its size?

    python benchmarks/growth.py

Each input is read at one size and at eight times that. A factor far above 8 shows a slow path.
"""

import io
import time
from collections.abc import Callable
from functools import partial

import openpyxl

from factaudit.intake import parse_pages
from factaudit.report import Document
from factaudit.settings import Settings
from factaudit.text.prose import prose_of

SIZES = (1_000, 8_000)
OPENINGS = ("```a\n", "<!-- ", "{% ", "{{< a ", "<del>", "~~a ", "$$\n\n", "<a b={", "<p hidden>", "<tr><td>", "A) x\n")


def left_open(opening: str, count: int) -> Callable[[], object]:
    return partial(prose_of, Document(text=f"a\n{opening * count}b", format="markdown"))


def long_sheet(rows: int) -> Callable[[], object]:
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for number in range(rows):
        sheet.append([f"Mill {number}", number])
    book.save(saved)
    return partial(parse_pages, saved.getvalue(), Settings(), name="a.xlsx")


def seconds(read: Callable[[], object]) -> float:
    start = time.process_time()
    read()
    return time.process_time() - start


if __name__ == "__main__":
    inputs = {"rows of a sheet": long_sheet} | {repr(one): partial(left_open, one) for one in OPENINGS}
    for name, of_size in inputs.items():
        of_size(10)()
        small, large = (seconds(of_size(size)) for size in SIZES)
        print(f"{name}: {small:.2f} s, then {large:.2f} s; a factor of {large / small:.0f}")
