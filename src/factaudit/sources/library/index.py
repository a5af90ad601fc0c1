"""Pages in a tantivy index, searched by their words."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from factaudit.report import Page
from factaudit.text.lexicon import LANGUAGES
from factaudit.text.sites import address_of
from factaudit.text.words import guess_language, terms

_SECTION = 400  # terms. A longer page is indexed in overlapping sections, so that its length does not bury a match.
_OVERLAP = 40
_HEAP = 64_000_000


def language_of(page: Page) -> str:
    return guess_language(page.text[:400])


class WordIndex:
    """In `folder`, else in memory. It answers as of its opening or its last `update`, whatever others write since."""

    def __init__(self, folder: Path | None = None) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
        builder.add_text_field("key", stored=True, tokenizer_name="raw", index_option="basic")
        for name in ("file", "url", "language", "holds"):
            builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
        builder.add_bytes_field("page", stored=True)
        self._schema = builder.build()
        self._index = tantivy.Index(self._schema, str(folder) if folder else None)
        self._index.config_reader("manual")
        self._refresh()

    def update(self, stale: Iterable[str], fresh: Iterable[tuple[str, list[Page]]]) -> None:
        """Remove the pages of the `stale` files, and add those of the `fresh` ones, in one step."""
        writer = self._index.writer(_HEAP, num_threads=1)  # one thread keeps the order, by which ties are broken
        for file in stale:
            writer.delete_documents_by_term("file", file)
        for file, pages in fresh:
            for page in pages:
                for section in _sections(page, file):
                    writer.add_document(section)
        writer.commit()
        writer.wait_merging_threads()
        self._refresh()

    def search(self, query: str, limit: int) -> list[Page]:
        """By BM25."""
        matching, keys = self._matching(query), list[str]()
        while len(keys) < limit:
            unseen = matching.and_must_not_match(Query.term_set_query(self._schema, "key", keys)) if keys else matching
            found = self._keys(unseen, limit - len(keys))
            if not found:
                break
            keys += found
        return [self._page(key) for key in keys]

    def near_the_best(self, query: str, limit: int, share: float) -> list[str]:
        """The source ids of the best pages, down to `share` of the best one's score."""
        hits = self._searcher.search(self._matching(query), 4 * limit, count=False).hits
        close = (address for score, address in hits if score >= share * hits[0][0])
        return list(dict.fromkeys(self._searcher.doc(address)["key"][0] for address in close))[:limit]

    def by_url(self, url: str) -> Page | None:
        return next((self._page(key) for key in self._keys(self._term("url", address_of(url)), 1)), None)

    def by_source_id(self, source_id: str) -> Page | None:
        return self._page(source_id) if self._keys(self._term("holds", source_id), 1) else None

    def pages(self) -> list[Page]:
        return [self._page(key) for key in self._keys(self._any_page(), max(1, len(self)))]

    def __len__(self) -> int:
        return self._size

    def _refresh(self) -> None:
        self._index.reload()
        self._searcher = self._index.searcher()
        self._loaded: dict[str, Page] = {}
        self._languages = [code for code in LANGUAGES if self._keys(self._term("language", code), 1)]
        self._size: int = self._searcher.search(self._any_page(), 1).count  # type: ignore[attr-defined]

    def _term(self, field: str, value: str) -> Query:
        return Query.term_query(self._schema, field, value, "freq" if field == "terms" else "basic")

    def _matching(self, query: str) -> Query:
        """It is stemmed in each of the index's languages, so that a name is found in pages of any of them."""
        wanted = sorted({term for language in self._languages for term in terms(query, language)})
        return Query.boolean_query([(Occur.Should, self._term("terms", term)) for term in wanted])

    def _any_page(self) -> Query:
        return Query.term_set_query(self._schema, "language", LANGUAGES)

    def _keys(self, query: Query, limit: int) -> list[str]:
        hits = self._searcher.search(query, limit, count=False).hits
        return list(dict.fromkeys(self._searcher.doc(address)["key"][0] for _, address in hits))

    def _page(self, key: str) -> Page:
        if key not in self._loaded:
            _, address = self._searcher.search(self._term("holds", key), 1, count=False).hits[0]
            self._loaded[key] = Page.model_validate_json(self._searcher.doc(address)["page"][0])
        return self._loaded[key]


def _sections(page: Page, file: str) -> Iterator[tantivy.Document]:
    language = language_of(page)
    title, text = terms(page.title or "", language), terms(page.text, language)
    starts = range(0, max(1, len(text) - _OVERLAP), _SECTION - _OVERLAP)
    for start in starts:
        section = tantivy.Document(
            key=page.source_id, file=file, terms=" ".join(title + text[start : start + _SECTION])
        )
        if start == 0:
            yield _with_page(
                section if len(starts) == 1 else tantivy.Document(key=page.source_id, file=file), page, language
            )
        if len(starts) > 1:
            yield section


def _with_page(entry: tantivy.Document, page: Page, language: str) -> tantivy.Document:
    """A long page is stored apart from its sections, so that a hit on one does not load it."""
    entry.add_text("holds", page.source_id)
    entry.add_text("language", language)
    entry.add_bytes("page", page.model_dump_json(exclude_defaults=True).encode())
    if page.url:
        entry.add_text("url", address_of(page.url))
    return entry
