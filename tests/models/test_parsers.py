"""The routes to a spaCy pipeline. The hub, conda and spaCy's downloader are stand-ins that copy a folder."""

import json
import shutil
import sys
from pathlib import Path

import huggingface_hub
import pytest
import spacy

from factaudit.errors import ModelError
from factaudit.models.parsers import load_parser, parser_is_present

NAME = "en_tiny"
OLDER = ">=3.7.0,<3.8.0"
ROUTES = ("installed", "hub", "conda", "spacy")


def write_pipeline(folder, route, built_for=None):
    pipeline = spacy.blank("en")
    pipeline.meta |= {"name": "tiny", "description": route}
    folder.mkdir(parents=True)
    pipeline.to_disk(folder)
    meta = json.loads((folder / "meta.json").read_text())
    (folder / "meta.json").write_text(json.dumps(meta | {"spacy_version": built_for or meta["spacy_version"]}))
    return folder


def write_program(path, pipeline):
    """It puts the pipeline into the folder that `--prefix` or `--target` names, nested as a package is."""
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        f"#!{sys.executable}\nimport re, shutil, sys\n"
        "folder = re.search(r'--(?:prefix |target=)(\\S+)', ' '.join(sys.argv))[1]\n"
        f"shutil.copytree({str(pipeline)!r}, folder + '/{NAME}/{NAME}-3.8.0')\n"
    )
    path.chmod(0o755)
    return path


@pytest.fixture
def offer(tmp_path, monkeypatch):
    def set_up(outdated):
        folders = {route: tmp_path / route / NAME for route in ROUTES}
        for route, folder in folders.items():
            write_pipeline(folder, route, OLDER if route in outdated else None)
        (folders["installed"] / "__init__.py").touch()
        monkeypatch.syspath_prepend(tmp_path / "installed")
        monkeypatch.setattr(
            huggingface_hub, "snapshot_download", lambda _, local_dir, **__: shutil.copytree(folders["hub"], local_dir)
        )
        monkeypatch.setenv("PATH", str(write_program(tmp_path / "bin/conda", folders["conda"]).parent))
        monkeypatch.setattr(sys, "executable", str(write_program(tmp_path / "bin/python", folders["spacy"])))

    return set_up


def test_an_installed_pipeline_that_suits_needs_no_download(offer):
    offer(outdated=())
    assert parser_is_present(NAME, Path("cache"))


@pytest.mark.parametrize("first_good", [1, 2, 3])
def test_a_pipeline_for_another_spacy_is_passed_over_for_the_next_route(offer, first_good):
    offer(outdated=ROUTES[:first_good])
    assert not parser_is_present(NAME, Path("cache"))
    assert load_parser(NAME, Path("cache")).meta["description"] == ROUTES[first_good]


def test_where_no_route_suits_nothing_is_cached_and_the_remedy_is_named(offer):
    offer(outdated=ROUTES)
    with pytest.raises(ModelError, match=f"for spaCy 3.8.*spacy download {NAME}"):
        load_parser(NAME, Path("cache"))
    assert not list(Path("cache").glob("*/"))


def test_a_folder_that_the_user_named_is_used_with_spacys_warning(tmp_path):
    with pytest.warns(UserWarning, match="W095"):
        assert (
            load_parser(str(write_pipeline(tmp_path / "own", "own", OLDER)), Path("cache")).meta["description"] == "own"
        )
