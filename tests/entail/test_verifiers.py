"""A user's own checkpoint of two labels, and the cache of readings."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

import factaudit
from factaudit.entail.verifier import StanceModel

pytestmark = pytest.mark.slow

NOTE = [{"text": "The Ulve ferry carries 45 cars. It does not sail on Sundays. Its captain is from Holm."}]


def tiny_checkpoint(folder, labels, logits):
    """A BERT of one layer whose weights are zero, so that its classifier's bias is its answer to everything."""
    width, layer = 8, "bert.encoder.layer.0"
    squares = [f"{layer}.attention.self.{name}" for name in ("query", "key", "value")]
    squares += [f"{layer}.attention.output.dense", f"{layer}.intermediate.dense", f"{layer}.output.dense"]
    norms = ["bert.embeddings.LayerNorm", f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
    tensors = {f"{name}.weight": np.eye(width) for name in (*squares, "bert.pooler.dense")}
    tensors |= {f"{name}.weight": np.ones(width) for name in norms}
    tensors |= {name.replace("weight", "bias"): np.zeros(width) for name in tensors}
    for name, rows in {"word": 4, "position": 512, "token_type": 2}.items():
        tensors[f"bert.embeddings.{name}_embeddings.weight"] = np.random.default_rng(0).normal(size=(rows, width))
    tensors |= {"classifier.weight": np.zeros((2, width)), "classifier.bias": np.array(logits)}
    config = {"model_type": "bert", "architectures": ["BertForSequenceClassification"], "hidden_size": width}
    config |= {"num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}
    folder.mkdir()
    save_file({name: tensor.astype(np.float32) for name, tensor in tensors.items()}, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config | {"id2label": dict(enumerate(labels))}))
    (folder / "vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n")
    return factaudit.Settings(models={"stance": str(folder)})


def verdicts(settings, *texts):
    return [factaudit.check(text, evidence=NOTE, settings=settings).claims[0].verdict for text in texts]


def test_unsupported_is_never_taken_for_contradicted(tmp_path):
    doubter = tiny_checkpoint(tmp_path / "doubter", ["LABEL_0", "LABEL_1"], [6, -6])
    found = verdicts(doubter, "The Ulve ferry carries 45 cars.", "The Ulve ferry sails on Sundays.")
    assert found == ["unverifiable", "false"]  # the second on the careful model's word


def test_code_vetoes_a_checkpoint_that_believes_everything(tmp_path):
    believer = tiny_checkpoint(tmp_path / "believer", ["supported", "unsupported"], [6, -6])
    found = verdicts(believer, "The Ulve ferry is painted green.", "The Ulve ferry carries 450 cars.")
    assert found == ["verified", "inaccurate"]


def test_a_second_check_reads_only_the_sentence_that_changed(monkeypatch):
    read, real = [], StanceModel.read
    monkeypatch.setattr(StanceModel, "read", lambda *given: read.append(given[2]) or real(*given))

    def sentences_read(last, **options):
        read.clear()
        text = f"The Ulve ferry carries 45 cars. {last}"
        factaudit.check(text, evidence=NOTE, settings=factaudit.Settings(**options))
        return set(read)

    assert len(sentences_read("The ferry does not sail on Sundays.")) == 2
    assert sentences_read("The captain is from Holm.") == {"The captain is from Holm."}
    assert len(sentences_read("The captain is from Holm.", cache=False)) == 2
