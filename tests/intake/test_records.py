import datetime as dt
import json
from pathlib import Path

import pytest

from factaudit.errors import InputError
from factaudit.intake import BadCase, parse_pages, read_cases, read_pages
from factaudit.intake.field_dates import read_date
from factaudit.settings import Settings

MARCH_14 = dt.date(2021, 3, 14)


def saved(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def test_a_document_gives_clean_prose_and_a_record_its_exact_text():
    text = "# Mill\n\nIt **shut** in\nthe winter.[1]\u2028 "
    [page] = read_pages(saved("mill.md", text), Settings())
    assert (page.text, page.title, page.id) == ("Mill\n\nIt shut in the winter.", "Mill", "mill.md")
    [page] = read_pages(saved("mill.jsonl", json.dumps({"text": text, "id": 7}, ensure_ascii=False)), Settings())
    assert (page.text, page.id) == (text, "7")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", 'text,date\n"Rye, café",2021-03-14\n', "utf-8"),
        ("a.CSV", "sep=;\r\nMill notes;\r\n;\r\n Text ;DATE\r\n\r\nRye, café;14.03.2021\r\n;\r\n", "cp1252"),
        ("a.tsv", "Published\tContent\n3/14/21\tRye, café\n", "utf-16"),
        ("a.csv", "text|date\nRye, cafÃ©|March 14, 2021", "utf-8-sig"),
        ("a.jsonl", '\r\n{"Text": "Rye, café", "date": "2021-03-14T10:00:00Z", "url": null}\r\n', "utf-16"),
        ("a.json", '[\n{"text": "Rye, café",\n"date": "14 Mar 2021"}\n]', "utf-8"),
        ("a.csv", '```csv\ntext,date,title\n"Rye, café\0",2021-03-14,Stock\n```\n', "utf-16"),
        ("piped", '{"text": "Rye, café", "date": 20210314},', "utf-8"),
    ],
)
def test_records_however_they_were_saved(name, text, encoding):
    assert [(page.text, page.date) for page in read_pages(saved(name, text, encoding), Settings())] == [
        ("Rye, café", MARCH_14)
    ]


@pytest.mark.parametrize(
    "value", ["2021/3/14", "14-03-2021", "14-Mar-21", "14. März 2021", "2021年3月14日", "44269", "1615716000"]
)
def test_spellings_of_a_date(value):
    assert read_date(value) == MARCH_14


def test_an_ambiguous_date_follows_its_column_or_is_reported():
    pages = read_pages(saved("a.csv", "text,date\nRye,02/03/2021\nOats,14/03/2021\nBran,2021"), Settings())
    assert [page.date for page in pages] == [dt.date(2021, 3, 2), MARCH_14, None]
    warnings = []
    [page] = read_pages(saved("a.csv", "text,date\nRye,02/03/2021"), Settings(), warnings.append)
    assert page.date is None
    assert 'line 2 was left undated: the date "02/03/2021"' in warnings[0]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("Stock in 2021\nGrain;Sacks\nRye;40\nOats;12\n", ["Stock in 2021", "Grain | Sacks", "Rye | 40", "Oats | 12"]),
        ("Grain,Sacks,%,Bins,%\nRye,40,77,,\n", ["Grain | Sacks | % | Bins | %", "Rye | 40 | 77 |  | "]),
        (
            "Grain,2020,,2021,\r\n,Sold,Kept,Sold,Kept\r\nRye,1,2,3,4\r\n",
            ["Grain | 2020 | 2020 | 2021 | 2021", " | Sold | Kept | Sold | Kept", "Rye | 1 | 2 | 3 | 4"],
        ),
        ("Body,Grant\nMill Trust,£900\n", ["Body | Grant", "Mill Trust | £900"]),
        ("Passage,Minutes\nTolland to Skye,45\n", ["Passage | Minutes", "Tolland to Skye | 45"]),
        (
            "sep=;\n;Stock;\n;(in tons);\n;;\n;Korn;Menge\n;Roggen;4,5\n;;\n;Source: the books;\n",
            ["Stock – (in tons)", "Korn | Menge", "Roggen | 4,5", "Source: the books"],
        ),
        (
            "Grain,Sacks\nRye,40\n\nWages\nJob,Pay\nMiller,300\n",
            ["Grain | Sacks", "Rye | 40", "Wages", "Job | Pay", "Miller | 300"],
        ),
        ('Grain,Note\nRye,"dry |\nclean"\n', ["Grain | Note", "Rye | dry ¦ clean"]),
    ],
    ids=range(8),
)
def test_a_table_of_data_is_read_by_rows(text, blocks):
    [page] = read_pages(saved("a.csv", text), Settings())
    assert page.text.split("\n\n") == blocks


@pytest.mark.parametrize("separator", ",;\t|")
def test_long_quoted_cells_do_not_hide_the_separator(separator):
    article = 'It shut, they say; "it was old".\n' * 700
    row = '"{}"{}Mill\n'.format(article.replace('"', '""'), separator)
    pages = read_pages(saved("a.csv", f"text{separator}title\n{row * 2}"), Settings())
    assert [page.text for page in pages] == [article.strip()] * 2


def test_a_column_of_sentences_makes_records_whatever_stands_beside_it():
    pages = read_pages(saved("a.csv", "Body,Votes\nThe mill shut in May.,4\nIt was sold in June.,7\n"), Settings())
    assert [page.text for page in pages] == ["The mill shut in May.", "It was sold in June."]


def test_a_row_that_would_shift_its_figures_is_left_out():
    warnings = []
    [page] = read_pages(saved("a.csv", "Grain,Sacks\nRye,1,200\nOats,12\n"), Settings(), warnings.append)
    assert page.text == "Grain | Sacks\n\nOats | 12"
    assert "line 2 was left out" in warnings[0]


def test_bad_records_are_named_and_the_others_kept():
    warnings = []
    path = saved("a.jsonl", '{"text": "Rye \\ud83d"}\n{"text": \n{"title": "Oats"}\n')
    assert [page.text for page in read_pages(path, Settings(), warnings.append)] == ["Rye \ufffd"]
    assert ["line 2" in warnings[0], "line 3 was left out: `text`" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("text,id\n", "empty"), ('text\nRye\n"Oats\nBran\n', "line 3"), ("id,text\n1,Rye, oats", "cells")],
)
def test_a_table_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_pages(saved("a.csv", text), Settings())


def test_a_batch_goes_on_past_bad_cases():
    lines = [
        '{"id": 1, "command": "check", "text": " Rye\\r\\n", "evidence": [{"text": "Oats", "date": "14.3.2021"}]}',
        '{"id": "cut", "command": "ch',
        '{"id": 3, "command": "guess", "text": "Rye"}',
        "[]",
        '{"command": "score", "file": "mill.md"}',
    ]
    saved("batch/mill.md", "It shut.")
    first, *bad, last = read_cases(saved("batch/cases.jsonl", "\n".join(lines)), Settings())
    assert (first.id, first.text, first.evidence[0].date) == ("1", " Rye\r\n", MARCH_14)
    assert all(isinstance(case, BadCase) for case in bad)
    assert [(case.id, case.error[:6]) for case in bad] == [("cut", "Line 2"), ("3", "Line 3"), (None, "Line 4")]
    assert Path(last.file) == Path("batch/mill.md")


def test_a_batch_from_a_spreadsheet():
    text = "Claims for Monday;;;\nID;Command;Claim;Evidence\n007;Verify;It shut.;The mill shut, they say.\n"
    [case] = read_cases(saved("cases.csv", text), Settings())
    assert (case.id, case.command, case.text) == ("007", "verify", "It shut.")
    assert [page.text for page in case.evidence] == ["The mill shut, they say."]


@pytest.mark.parametrize("text", ["", "Dear all,\nthe mill shut.\n"])
def test_a_file_without_cases_is_an_error(text):
    with pytest.raises(InputError, match="no cases"):
        read_cases(saved("cases.csv", text), Settings())


@pytest.mark.parametrize("form", ["```jsonl\n{}\n```\n", "# Exported on Monday\n{}\n", "{}\n// the end\n"])
def test_a_fence_or_a_comment_around_json_lines_is_no_record(form):
    lines, warnings = '{"text": "It shut."}\n{"text": "It burned."}', []
    pages = parse_pages(form.format(lines).encode(), Settings(), name="a.jsonl", warn=warnings.append)
    assert ([page.text for page in pages], warnings) == (["It shut.", "It burned."], [])


def test_only_a_plain_yes_makes_a_record_public():
    content = "text;public\nIt shut.;WAHR\nIt burned.;internal\nIt was sold.;\n"
    pages = parse_pages(content.encode(), Settings(), name="a.csv", warn=pytest.fail)
    assert [page.public for page in pages] == [True, False, False]
