import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from factaudit.errors import InputError
from factaudit.intake import read_pages
from factaudit.models import load_models
from factaudit.settings import Settings
from factaudit.sources.library import open_libraries
from factaudit.sources.library.files import index_files


@pytest.fixture
def folder():
    """Too many pages to count as a small library."""
    Path("notes/deep").mkdir(parents=True)
    Path("notes/mill.md").write_text("The miller repaired the wheels.")
    Path("notes/deep/damm.txt").write_text("Die Dämme wurden im Winter erhöht.")
    Path("notes/ferry.txt").write_text("渡轮去年停止了运营。")
    records = ({"text": f"Plot {n} grows barley.", "url": f"https://a.example/café/{n}"} for n in range(70))
    Path("notes/plots.jsonl").write_text("\n".join(map(json.dumps, records)))
    return Path("notes")


def opened(*evidence, warn=pytest.fail, **options):
    settings = Settings(evidence=list(evidence), **options)
    [library] = open_libraries(settings, load_models(settings), warn)
    return library


def found(library, query, language="en", limit=3):
    return [Path(page.id).name for page in library.search(query, language, limit)]


def test_each_language_is_searched_by_its_stems(folder):
    library = opened(folder, folder / "mill.md")
    assert len(library) == 73
    assert found(library, "Who repairs a wheel?") == ["mill.md"]
    assert found(library, "Der Damm", "de") == ["damm.txt"]
    assert found(library, "渡轮停运", "zh") == ["ferry.txt"]
    assert found(library, "submarines") == found(library, "") == []


def test_a_page_is_found_by_its_address(folder):
    library = opened(folder)
    assert library.by_url("https://a.example/caf%C3%A9/7/#top").text == "Plot 7 grows barley."
    assert library.by_url("https://a.example/other") is None


def test_a_long_file_is_one_page_and_crowds_out_no_other(folder):
    text = "Wheels turn wheels slowly. " * 3000 + "A heron nests there."
    (folder / "book.txt").write_text(text)
    library = opened(folder)
    assert [page.text for page in library.search("heron", "en", 3)] == [text]
    assert found(library, "wheels") == ["book.txt", "mill.md"]


def test_a_small_library_answers_even_where_no_word_matches(folder):
    assert found(opened(folder / "deep", folder / "mill.md"), "wheel") == ["mill.md", "damm.txt"]


@pytest.mark.slow
def test_a_small_library_finds_another_language_by_meaning(folder):
    (folder / "plots.jsonl").write_text("\n".join(json.dumps({"text": f"Plot {n} stopped."}) for n in range(20)))
    assert "ferry.txt" in found(opened(folder), "The ferry stopped running.", limit=2)


def test_only_changed_files_are_read_again(folder):
    def reopen():
        names.clear()
        return index_files([folder], Settings(), pytest.fail, read)

    def read(path, *more):
        names.append(path.name)
        return read_pages(path, *more)

    names = []
    before = reopen()
    assert len(reopen()) == 73
    assert names == []
    status = (folder / "mill.md").stat()
    (folder / "mill.md").write_text("The miller repaired the sluice.")
    os.utime(folder / "mill.md", ns=(status.st_atime_ns, status.st_mtime_ns))
    (folder / "plots.jsonl").unlink()
    (folder / "new.md").write_text("A heron came.")
    after = reopen()
    assert names == ["mill.md", "new.md"]
    assert [len(after.search(word, 5)) for word in ("wheel", "barley", "sluice", "heron")] == [0, 0, 1, 1]
    assert len(before.search("wheel", 5)) == 1


@pytest.mark.parametrize("switch", ["cache", "save"])
def test_without_the_cache_nothing_is_written(folder, switch):
    assert found(opened(folder, **{switch: False}), "wheel") == ["mill.md"]
    assert not Settings().home.exists()


@pytest.mark.parametrize("files", ["*/*.idx", "*/*.store", "*/meta.json", "*.json"])
def test_a_damaged_cache_is_built_again(folder, files):
    opened(folder)
    for path in (Settings().home / "indexes").glob(files):
        path.write_bytes(path.read_bytes()[::-1])
    warnings = []
    assert found(opened(folder, warn=warnings.append), "wheel") == ["mill.md"]
    assert "damaged" in warnings[0]
    assert len(opened(folder)) == 73


def test_a_home_that_cannot_be_written_costs_only_the_cache(folder):
    warnings = []
    assert found(opened(folder, warn=warnings.append, home=folder / "mill.md"), "wheel") == ["mill.md"]
    assert "not cached" in warnings[0]


def test_several_runs_at_once(folder):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: found(opened(folder), "wheel"), range(4))) == [["mill.md"]] * 4


def test_what_cannot_be_read_is_named_on_every_run(folder):
    for name in ("cut.pdf", "sums.pptx", ".hidden.pdf"):
        (folder / name).write_bytes(b"%PDF-1.7")
    (folder / "gone.md").symlink_to("nowhere")
    (folder / "loop").symlink_to(".")
    for _ in range(2):
        warnings = []
        assert len(opened(folder, warn=warnings.append)) == 73
        assert all(name in text for name, text in zip(["sums.pptx", "cut.pdf", "gone.md"], warnings, strict=True))


def test_a_missing_path_or_nothing_but_a_bad_file_is_an_error():
    Path("empty.md").touch()
    with pytest.raises(InputError, match="no evidence at nowhere"):
        opened("nowhere")
    with pytest.raises(InputError, match=r"empty\.md is empty"):
        opened("empty.md")
