"""From a text, a file or fetched bytes to a `Document`, to pages of evidence, or to the cases of a batch."""

from factaudit.intake.batch_cases import BadCase, parse_cases, read_cases
from factaudit.intake.documents import printable, read_bytes, read_file, read_text
from factaudit.intake.encoding import Decoded, decode
from factaudit.intake.evidence import page_of, parse_pages, read_page, read_pages
from factaudit.intake.formats import EVIDENCE_SUFFIXES, Warn
from factaudit.intake.given import classify_input
from factaudit.intake.language import detect_language

__all__ = [
    "EVIDENCE_SUFFIXES",
    "BadCase",
    "Decoded",
    "Warn",
    "classify_input",
    "decode",
    "detect_language",
    "page_of",
    "parse_cases",
    "parse_pages",
    "printable",
    "read_bytes",
    "read_cases",
    "read_file",
    "read_page",
    "read_pages",
    "read_text",
]
