"""Tracked changes and comments, as WordprocessingML has them."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import pairwise

from lxml.etree import SubElement, _Element

from factaudit.intake.docx_runs import attribute, name_of
from factaudit.render.word.package import Package
from factaudit.render.word.tracing import Piece
from factaudit.report import Span, overlaps

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_INSERTIONS = ("ins", "moveTo")


class Reviser:
    AUTHOR = "factaudit"

    def __init__(self, package: Package, when: dt.datetime) -> None:
        self._package, self._tag = package, package.tag
        self._when = f"{when.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}"
        self._runs: dict[_Element, list[tuple[Span, _Element]]] = {}
        """By the element that was cut: the runs that now hold it, each with its stretch of the text."""

    def cut(self, pieces: Iterable[Piece]) -> None:
        """Give the pieces runs of their own, since changes and comments take whole runs. To be called first, once."""
        offsets: defaultdict[_Element, set[int]] = defaultdict(set)
        for piece in pieces:
            offsets[piece.element] |= {piece.start, piece.end}
        for element, cuts in offsets.items():
            is_note = name_of(element).endswith("noteReference")  # whose own mark may have to stay in its run
            run = element.getparent() if is_note else self._alone_in_a_run(element)
            is_text = name_of(element) == "t"
            self._runs[element] = self._split(element, cuts) if is_text else [((0, max(cuts)), run)]

    def comment(self, pieces: Sequence[Piece], lines: Sequence[str]) -> None:
        marks = [self._in_the_body(run) for run in self._runs_of(pieces)]
        if not marks:
            return
        [(paragraph, _)] = Counter(mark.getparent() for mark in marks).most_common(1)
        marks = [mark for mark in marks if mark.getparent() is paragraph]
        comment = self._signed("comment")
        comment.set(self._tag("initials"), "fa")
        for number, line in enumerate(lines):
            words = SubElement(comment, self._tag("p"))
            if not number:
                SubElement(SubElement(words, self._tag("r")), self._tag("annotationRef"))
            _write(SubElement(SubElement(words, self._tag("r")), self._tag("t")), line)
        self._package.add_comment(comment)
        own_id = {self._tag("id"): comment.get(self._tag("id"))}
        reference = paragraph.makeelement(self._tag("r"))
        SubElement(reference, self._tag("commentReference"), own_id)
        marks[0].addprevious(paragraph.makeelement(self._tag("commentRangeStart"), own_id))
        marks[-1].addnext(reference)
        marks[-1].addnext(paragraph.makeelement(self._tag("commentRangeEnd"), own_id))

    def replace(self, pieces: Sequence[Piece], replacement: str) -> None:
        runs, deletion = self._runs_of(pieces), None
        model = max(runs, key=lambda run: len(run.findtext("{*}t") or ""))
        for run in runs:
            if deletion is None or run.getprevious() is not deletion:
                run.addprevious(deletion := self._signed("del"))
            deletion.append(run)
            for text in run.iterfind("{*}t"):
                text.tag = self._tag("delText")
        if replacement and deletion is not None:
            insertion, run = self._signed("ins"), self._run_like(model)
            for earlier in run.findall("{*}rPr/{*}rPrChange"):
                earlier.getparent().remove(earlier)
            _write(SubElement(run, self._tag("t")), replacement)
            insertion.append(run)
            self._outside_insertions(deletion).addnext(insertion)

    def _runs_of(self, pieces: Sequence[Piece]) -> list[_Element]:
        return [run for one in pieces for span, run in self._runs[one.element] if overlaps(span, (one.start, one.end))]

    def _split(self, element: _Element, cuts: set[int]) -> list[tuple[Span, _Element]]:
        text, run, runs = element.text, element.getparent(), []
        for start, end in pairwise(sorted({0, *cuts, len(text)})):
            if start:
                run = self._add_run_after(run)
            _write(SubElement(run, element.tag) if start else element, text[start:end])
            runs.append(((start, end), run))
        return runs

    def _alone_in_a_run(self, element: _Element) -> _Element:
        run = element.getparent()
        if later := list(element.itersiblings()):
            self._add_run_after(run).extend(later)
        if element.getprevious() is not None and name_of(element.getprevious()) != "rPr":
            run = self._add_run_after(run)
            run.append(element)
        return run

    def _add_run_after(self, run: _Element) -> _Element:
        run.addnext(self._run_like(run))
        return run.getnext()

    def _run_like(self, run: _Element) -> _Element:
        """An empty run with the same formatting."""
        copy = run.makeelement(run.tag, run.attrib)
        copy.extend(map(deepcopy, run.iterfind("{*}rPr")))
        for tracked in copy.iterfind(f".//*[@{self._tag('id')}]"):
            tracked.set(self._tag("id"), self._package.new_id())
        return copy

    def _outside_insertions(self, element: _Element) -> _Element:
        """One insertion cannot stand inside another, so somebody else's is split after `element`."""
        while name_of(outer := element.getparent()) in _INSERTIONS:
            if later := list(element.itersiblings()):
                outer.addnext(rest := outer.makeelement(outer.tag, outer.attrib))
                rest.set(self._tag("id"), self._package.new_id())
                rest.extend(later)
            element = outer
        return element

    def _in_the_body(self, run: _Element) -> _Element:
        """The paragraph's child that holds `run`. Text boxes and notes take no comments, so it is their mark."""
        if (note := next(run.iterancestors("{*}footnote", "{*}endnote"), None)) is not None:
            references = (one for part in self._package.parts.values() for one in part.iter(f"{note.tag}Reference"))
            return self._in_the_body(next(one for one in references if attribute(one, "id") == attribute(note, "id")))
        paragraph = [*run.iterancestors("{*}p")][-1]
        return next(one for one in (run, *run.iterancestors()) if one.getparent() is paragraph)

    def _signed(self, name: str) -> _Element:
        signature = {"id": self._package.new_id(), "author": self.AUTHOR, "date": self._when}
        return self._package.main.makeelement(
            self._tag(name), {self._tag(key): value for key, value in signature.items()}
        )


def _write(element: _Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")
