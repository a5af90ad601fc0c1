"""BERT and DeBERTa-v3 as ONNX graphs, written straight from a checkpoint's safetensors, so PyTorch is never needed.

A graph reads one unpadded sequence. That makes a score independent of what else is being read.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from safetensors import safe_open
from safetensors.numpy import load_file

from factaudit.models.graph import WEIGHTS_FILE, Array, Graph

MODEL_TYPES = ("bert", "deberta-v2")


def write_graph(
    checkpoint: Path, config: dict[str, Any], target: Path, quantize: bool, adapter: Path | None = None
) -> None:
    """Write the graph to `target`. Its output is that of the checkpoint's own head, or the hidden states.

    `adapter` holds, for some layers, two thin matrices whose product is added to the layer's weight.
    """
    changes = load_file(adapter) if adapter else {}
    with safe_open(checkpoint, "numpy") as tensors, target.with_name(WEIGHTS_FILE).open("wb") as weights:
        graph = Graph(weights, quantize)
        encoder = (_Bert if config["model_type"] == "bert" else _Deberta)(graph, tensors, changes, config)
        graph.save(target, encoder.inputs, encoder.output())


class _Encoder:
    """What the two architectures share: all but their embeddings and attention scores."""

    inputs = ["input_ids"]
    projections: tuple[str, str, str]
    pooler_activation: str

    def __init__(self, graph: Graph, tensors: Any, changes: dict[str, Array], config: dict[str, Any]) -> None:
        self.graph, self.op, self.tensors, self.changes, self.config = graph, graph.op, tensors, changes, config
        self.heads: int = config["num_attention_heads"]
        self.heads_at_once = self.heads
        self.head_size: int = config["hidden_size"] // self.heads
        self.stored_as = {_plain_name(name): name for name in tensors.keys()}  # noqa: SIM118  (not a dict)
        self.length = self.op("Shape", "input_ids", start=1)

    def embeddings(self) -> str:
        table = self.tensors.get_tensor(self.stored_as["embeddings.word_embeddings.weight"]).astype(np.float16)
        return self.op("Cast", self.op("Gather", table, self.op("Squeeze", "input_ids", [0])), to=TensorProto.FLOAT)

    def scores(self, query: str, key: str, layer: str, group: int) -> str:
        return self.times_transposed(query, key)

    @property
    def score_scale(self) -> float:
        return float(self.head_size**-0.5)

    def output(self) -> str:
        head = self.config["architectures"][0]
        pooled = head.endswith("SequenceClassification")
        hidden = self.normalized(self.embeddings(), "embeddings.LayerNorm")
        for number in range(layers := self.config["num_hidden_layers"]):
            hidden = self.layer(hidden, f"encoder.layer.{number}", first_token_only=pooled and number == layers - 1)
        if pooled:
            summary = self.op(self.pooler_activation, self.linear(hidden, "pooler.dense", exact=True))
            return self.linear(summary, "classifier", exact=True)
        if head.endswith("TokenClassification"):
            hidden = self.linear(hidden, "classifier", exact=True)
        return self.op("Unsqueeze", hidden, [0])

    def layer(self, hidden: str, name: str, first_token_only: bool) -> str:
        attended = self.attention(hidden, f"{name}.attention.self")
        if first_token_only:
            hidden, attended = (self.op("Slice", rows, [0], [1], [0]) for rows in (hidden, attended))
        hidden = self.op("Add", hidden, self.linear(attended, f"{name}.attention.output.dense"))
        hidden = self.normalized(hidden, f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.linear(hidden, f"{name}.intermediate.dense"))
        hidden = self.op("Add", hidden, self.linear(inner, f"{name}.output.dense"))
        return self.normalized(hidden, f"{name}.output.LayerNorm")

    def attention(self, hidden: str, name: str) -> str:
        weight, bias = (
            np.concatenate([self.tensor(f"{name}.{projection}.{part}") for projection in self.projections])
            for part in ("weight", "bias")
        )
        by_head = self.op("Reshape", self.graph.linear(hidden, weight, bias), [0, 3 * self.heads, self.head_size])
        groups = self.heads // self.heads_at_once
        parts = self.graph.ops(
            "Split", 3 * groups, self.op("Transpose", by_head, perm=[1, 0, 2]), num_outputs=3 * groups
        )
        attended = [
            self.op(
                "MatMul",
                self.op("Softmax", self.scores(parts[group], parts[groups + group], name, group)),
                parts[2 * groups + group],
            )
            for group in range(groups)
        ]
        mixed = self.op("Concat", *attended, axis=0)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])

    def times_transposed(self, left: str, right: str) -> str:
        return self.op("FusedMatMul", left, right, transB=1, alpha=self.score_scale, domain="com.microsoft")

    def linear(self, rows: str, name: str, exact: bool = False) -> str:
        return self.graph.linear(rows, self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"), exact=exact)

    def normalized(self, rows: str, name: str) -> str:
        scale, shift = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return self.op("LayerNormalization", rows, scale, shift, epsilon=self.config["layer_norm_eps"])

    def tensor(self, name: str) -> Array:
        stored = np.asarray(self.tensors.get_tensor(self.stored_as[name]), np.float32)
        if f"{name}.up" not in self.changes:
            return stored
        return np.add(stored, np.matmul(self.changes[f"{name}.up"], self.changes[f"{name}.down"], dtype=np.float32))


class _Bert(_Encoder):
    inputs = ["input_ids", "token_type_ids"]
    projections = ("query", "key", "value")
    pooler_activation = "Tanh"

    def embeddings(self) -> str:
        positions = self.op("Slice", self.tensor("embeddings.position_embeddings.weight"), [0], self.length, [0])
        segment = self.op("Squeeze", "token_type_ids", [0])
        segments = self.op("Gather", self.tensor("embeddings.token_type_embeddings.weight"), segment)
        return self.op("Sum", super().embeddings(), positions, segments)


class _Deberta(_Encoder):
    projections = ("query_proj", "key_proj", "value_proj")
    pooler_activation = "Gelu"

    def __init__(self, graph: Graph, tensors: Any, changes: dict[str, Array], config: dict[str, Any]) -> None:
        super().__init__(graph, tensors, changes, config)
        # The scores of a few heads fit in a core's cache, which saves a sixth of the time on a wide premise.
        self.heads_at_once = math.gcd(self.heads, 4)
        relative = self.tensor("encoder.rel_embeddings.weight")
        centred = relative - relative.mean(axis=1, keepdims=True)
        spread = np.sqrt(centred.var(axis=1, keepdims=True) + config["layer_norm_eps"])
        self.relative = centred / spread * self.tensor("encoder.LayerNorm.weight") + self.tensor(
            "encoder.LayerNorm.bias"
        )

        longest = config["max_position_embeddings"]
        rows, length = bucket_rows(config["position_buckets"], longest), self.op("Squeeze", self.length)
        rising = self.op("Range", self.op("Sub", 1, length), self.op("Add", length, 1), 1)
        self.rising_rows = self.op("Gather", rows, self.op("Add", longest, rising))
        self.falling_rows = self.op("Gather", rows, self.op("Sub", longest, rising))
        self.band_start = self.op("Sub", self.length, [1])
        self.band_shape = self.op("Concat", [self.heads_at_once], self.length, [-1], axis=0)

    @property
    def score_scale(self) -> float:
        return float((3 * self.head_size) ** -0.5)

    def scores(self, query: str, key: str, layer: str, group: int) -> str:
        to_position = self.by_distance(query, f"{layer}.key_proj", self.falling_rows, group)
        from_position = self.op(
            "Transpose", self.by_distance(key, f"{layer}.query_proj", self.rising_rows, group), perm=[0, 2, 1]
        )
        return self.op("Sum", self.times_transposed(query, key), to_position, from_position)

    def by_distance(self, tokens: str, projection: str, rows: str, group: int) -> str:
        """Each token's score against its distance to each other token: [heads, n, n]."""
        # The projected positions do not depend on the input, so they are computed once, here.
        size = self.heads_at_once * self.head_size
        own = slice(group * size, (group + 1) * size)
        table = self.relative @ self.tensor(f"{projection}.weight")[own].T + self.tensor(f"{projection}.bias")[own]
        table = table.reshape(-1, self.heads_at_once, self.head_size).transpose(1, 0, 2)
        against_all = self.times_transposed(tokens, self.op("Gather", table, rows, axis=1))
        # Token i needs columns n-1-i to 2n-2-i of these 2n. Read in rows that are one shorter, they line up.
        flat = self.op("Slice", self.op("Reshape", against_all, [0, -1]), self.band_start, [-1], [1])
        return self.op("Slice", self.op("Reshape", flat, self.band_shape), [0], self.length, [2])


def bucket_rows(buckets: int, longest: int) -> Array:
    """The embedding row of each distance from -longest to longest: exact when near, logarithmic when far."""
    distance, near = np.arange(-longest, longest + 1), buckets // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / np.log((longest - 1) / near) * (near - 1)) + near
    bucket = np.where(np.abs(distance) <= near, distance, far * np.sign(distance))
    return np.asarray(np.clip(bucket + buckets, 0, 2 * buckets - 1), np.int64)


def _plain_name(name: str) -> str:
    name = name.removeprefix("bert.").removeprefix("deberta.")
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")
