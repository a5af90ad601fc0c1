"""A DOCX upload comes back as itself, with comments and tracked changes."""

import base64

import pytest

from factaudit.render.word import MEDIA_TYPE
from factaudit.report import Report
from tests.support.word import characters, comments_of, parts_of, rejected, with_paragraphs

RUNS = "/api/v1/runs"
ORIGINAL = with_paragraphs("<w:r><w:rPr><w:b/></w:rPr><w:t>The ferry carries 60 cars.</w:t></w:r>")


def finish(site, run_id):
    document = site.store.runs.request(run_id).document
    claim = {"id": "c1", "text": document.text[:26], "span": (0, 26), "verdict": "inaccurate"}
    claim |= {"reason": "The timetable gives 45.", "edits": [{"span": (18, 20), "replacement": "45"}]}
    site.end(run_id, Report(id=run_id, command="check", verdict="fail", document=document, claims=[claim]))
    return run_id


@pytest.fixture
def run_id(site):
    upload = {"name": "ferry story.docx", "content": base64.b64encode(ORIGINAL).decode()}
    return finish(site, site.client.post(RUNS, json={"command": "check", "upload": upload}).json()["id"])


def download(site, run_id):
    (button,) = site.shown(f"/runs/{run_id}").xpath("//a[starts-with(., 'Download')]")
    return button.text, site.client.get(button.get("href"))


def test_it_comes_back_with_comments_before_anything_is_decided(site, run_id):
    label, file = download(site, run_id)
    assert (label, file.headers["content-type"]) == ("Download the Word file with comments", MEDIA_TYPE)
    assert "ferry-story.mended.docx" in file.headers["content-disposition"]
    ((author, comment),) = comments_of(file.content)
    assert (author, "The timetable gives 45." in comment) == ("factaudit", True)
    assert characters(file.content) == characters(ORIGINAL)


def test_an_accepted_correction_is_a_tracked_change(site, run_id):
    site.client.post(f"/runs/{run_id}/corrections")
    label, file = download(site, run_id)
    assert label == "Download the Word file with tracked changes"
    body = parts_of(file.content)["word/document.xml"]
    assert (b">60</w:delText>" in body, b">45</w:t></w:r></w:ins>" in body) == (True, True)
    assert characters(rejected(file.content)) == characters(ORIGINAL)


def test_once_the_text_is_edited_the_download_is_that_text(site, run_id):
    text = "The ferry carries 60 cars. It is new."
    edited = finish(site, site.client.post(f"{RUNS}/{run_id}/recheck", json={"text": text}).json()["id"])
    label, file = download(site, edited)
    assert (label, file.text) == ("Download this draft", text)
