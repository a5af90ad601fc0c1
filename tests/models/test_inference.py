import json
import re
import threading

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from factaudit import Settings
from factaudit.errors import ModelError, SettingsError
from factaudit.models import cache, load_models
from factaudit.models.catalog import CATALOG, PINNED
from factaudit.models.encoder import Encoder, entry_of, load_encoder
from factaudit.models.prepare import prepare

PAIRS = [
    ("The mill closed in spring, and all forty workers lost their jobs.", "The mill has shut."),
    ("The mill closed in spring, and all forty workers lost their jobs.", "The mill is still running."),
    ("The mill closed in spring, and all forty workers lost their jobs.", "The mill made blue cloth."),
]


@pytest.fixture
def models():
    return load_models(Settings())


@pytest.mark.slow
@pytest.mark.parametrize("role", ["stance", "stance_careful"])
def test_stance_tells_the_three_relations_apart(models, role):
    scores = models.stance_by(role, PAIRS)
    assert [np.argmax(row) for row in scores] == [0, 2, 1]


@pytest.mark.slow
def test_stance_finds_a_fact_far_into_a_long_premise(models):
    filler = "The committee then discussed the car park and the summer fair at some length. " * 22
    scores = models.stance([(f"The harbour dues were abolished. {filler}", "Harbour dues no longer exist.")], "en")
    assert scores[0].entails > 0.5


@pytest.mark.slow
def test_other_languages_take_the_multilingual_models(models):
    assert models.stance([("Das Bad bleibt geschlossen.", "Das Bad ist geöffnet.")], "de")[0].contradicts > 0.8
    cat, katze, shares = models.embed(["A cat is asleep.", "Eine Katze schläft.", "股票上涨了。"], "de")
    assert cat @ katze > 0.8 > 0.3 > cat @ shares


@pytest.mark.slow
def test_names(models):
    text = "Ilse Brandt left Siemens for Lisbon."
    found = [(text[slice(*span)], label) for span, label in models.entities(text)]
    assert found == [("Ilse Brandt", "PER"), ("Siemens", "ORG"), ("Lisbon", "LOC")]


@pytest.mark.slow
def test_integer_weights_stay_close_to_the_checkpoint(tmp_path):
    outputs = []
    for quantize in (True, False):
        (folder := tmp_path / str(quantize)).mkdir()
        prepare(CATALOG["embedding"].name, folder, quantize)
        outputs.append(Encoder(folder).read(PAIRS[0][0]).mean(axis=0))
    assert outputs[0] @ outputs[1] / np.linalg.norm(outputs[0]) / np.linalg.norm(outputs[1]) > 0.99


@pytest.mark.slow
def test_a_damaged_model_is_prepared_again(tmp_path):
    name = CATALOG["embedding"].name
    before = load_encoder(name, tmp_path).read(PAIRS[0])
    (entry_of(name, tmp_path) / "model.onnx").write_bytes(b"not a graph")
    assert (load_encoder(name, tmp_path).read(PAIRS[0]) == before).all()


@pytest.mark.slow
def test_a_folder_with_an_onnx_file_is_used_as_it_is(tmp_path):
    (folder := tmp_path / "own").mkdir()
    for file in ("config.json", "tokenizer.json", "onnx/model.onnx"):
        (folder / file.removeprefix("onnx/")).symlink_to(hf_hub_download("Xenova/all-MiniLM-L6-v2", file))
    exported = load_models(Settings(models={"embedding": str(folder)}, model_cache=tmp_path / "cache"))
    text = ["The tide came in over the marsh."]
    assert exported.embed(text, "en")[0] @ load_models(Settings()).embed(text, "en")[0] > 0.98


def test_a_folder_that_is_no_model_is_named(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(ModelError, match=r"has no model\.onnx"):
        load_encoder(str(tmp_path), tmp_path / "cache")


def test_an_unknown_role_is_refused():
    with pytest.raises(SettingsError, match="stance_careful"):
        load_models(Settings(models={"judge": "some/model"}))


def test_a_role_of_an_earlier_release_is_ignored():
    assert "ranking" not in [model.role for model in load_models(Settings(models={"ranking": "some/model"})).status()]


@pytest.mark.slow
def test_a_mirror_that_lacks_the_pinned_revision_is_used_and_named(tmp_path, monkeypatch):
    name = CATALOG["embedding"].name
    assert load_models(Settings()).identify("embedding").startswith(f"{name}@")
    monkeypatch.setitem(PINNED, name, "0" * 40)
    models = load_models(Settings(model_cache=tmp_path))
    assert len(models.embed(["The tide came in."], "en")) == 1
    assert models.versions()["embedding"].endswith("(not the pinned 000000000000)")


def test_an_interrupted_download_leaves_nothing(tmp_path):
    def interrupted(folder):
        (folder / "half").write_text("of it")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.ensure(tmp_path / "model", interrupted)
    assert not list(tmp_path.glob("model*/"))
    entry = cache.ensure(tmp_path / "model", lambda folder: (folder / "whole").touch())
    assert [file.name for file in entry.iterdir()] == ["whole"]


def test_two_first_uses_at_once_prepare_once(tmp_path):
    filled, start = [], threading.Barrier(4)

    def use():
        start.wait()
        cache.ensure(tmp_path / "model", filled.append)

    threads = [threading.Thread(target=use) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(filled) == 1


@pytest.mark.slow
def test_the_reader_is_tuned_and_the_comparer_is_as_published(models):
    rule = "Unused items can be returned within 30 days of delivery.", "I have to return an item within 30 days."
    tuned, published = (models.stance_by(role, [rule])[0] for role in ("stance", "comparison"))
    assert tuned.entails < published.entails - 0.1  # it tells "must" from "may"
    assert re.search(r"\+tuned@\w+\.[0-9a-f]{8}", models.identify("stance"))
    assert "tuned" not in models.identify("comparison")
