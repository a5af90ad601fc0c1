"""Which rows of a table a claim speaks of."""

from collections import Counter
from functools import lru_cache

from factaudit.entail.checks.scene import Scene
from factaudit.entail.passages import IndexedPage, Passage
from factaudit.text.grammar import grammar
from factaudit.text.tables import Row, Table
from factaudit.text.words import terms

_NAMED = 0.45  # of a label's weight
_EVERY_ROW_UP_TO = 200  # in a longer table, only the rows that the search found


@lru_cache(maxsize=32)
def named_rows(scene: Scene, *, or_implied: bool = False) -> list[Passage]:
    """`or_implied`: in a table where the claim names none, those of the sentence before it or of the best passage."""
    target, named = scene.target, list[Passage]()
    subjects = [frozenset(target.weights), target.context, scene.hits[0].passage.terms][: 3 if or_implied else 1]
    for table, page in tables_of(scene).items():
        rows = rows_at_hand(scene, table)
        if all(row.period is not None and not _label_terms(row) for row in rows):
            named += [page.of_row[row] for row in _of_the_times(scene, rows, or_implied=or_implied)]
            continue
        for held in subjects:
            shares = {row: _share_named(row, held) for row in rows}
            if found := [row for row in rows if shares[row] >= max(_NAMED, max(shares.values()) - 0.49)]:
                named += [page.of_row[row] for row in found[:6]]
                break
    return named


def may_be_meant(row: Row, held: frozenset[str]) -> bool:
    """The terms name it, or its label is only a time."""
    return not _label_terms(row) or _share_named(row, held) > 0


def total_rows(scene: Scene) -> list[Passage]:
    tables = tables_of(scene).items()
    return [page.of_row[row] for table, page in tables for row in rows_at_hand(scene, table) if row.is_total]


def tables_of(scene: Scene) -> dict[Table, IndexedPage]:
    return {hit.passage.row.table: hit.source for hit in scene.hits if hit.passage.row}


def rows_at_hand(scene: Scene, table: Table) -> list[Row]:
    if len(table.rows) <= _EVERY_ROW_UP_TO:
        return table.rows
    return [hit.passage.row for hit in scene.hits if hit.passage.row and hit.passage.row.table is table]


def _of_the_times(scene: Scene, rows: list[Row], *, or_implied: bool) -> list[Row]:
    """In a table with a row for each period: those that the claim names, and the latest, which goes without saying."""
    years = {date.period[0].year for date in scene.target.dates if date.period}
    latest = sorted(rows, key=lambda row: -(row.period or 0))
    named = [row for row in latest if int(row.period or 0) in years]
    if named and len(scene.target.figures) <= len(named) and not or_implied:
        return named
    return list(dict.fromkeys([*named, *latest[: 2 if or_implied and set(named) <= set(latest[:1]) else 1]]))


def _share_named(row: Row, held: frozenset[str]) -> float:
    """A word that many labels have says little of which is meant."""
    counts = _label_counts(row.table)
    weights = {term: 1 / counts[term] for term in _label_terms(row)}
    if not any(term in held and not term[0].isdigit() for term in weights):
        return 0.0
    return sum(weight for term, weight in weights.items() if term in held) / sum(weights.values())


def _label_terms(row: Row) -> set[str]:
    noise = r"\(.*?\)|<edge>(?:<header_noise>|<total_words>|(?:19|20)\d\d(?:[/–-]\d+)?)<edge>"
    return set(terms(grammar(row.table.language, "tables").compile(noise).sub(" ", row.label), row.table.language))


@lru_cache(maxsize=16)
def _label_counts(table: Table) -> Counter[str]:
    return Counter(term for row in table.rows for term in _label_terms(row))
