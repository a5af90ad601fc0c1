"""DeBERTa-v3 in PyTorch, with low-rank changes to learn (LoRA). It mirrors `factaudit.models.architectures`.

The `transformers` class computes the same, but is slower on a processor.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from factaudit.models.architectures import bucket_rows

RANK = 8
FIRST_TUNED_LAYER = 3
# Queries and keys stay as they are, so the projected positions can be computed once.
_TUNED = ("attention.self.value_proj", "attention.output.dense", "intermediate.dense", "output.dense")


class TrainableDeberta(nn.Module):
    def __init__(self, checkpoint: dict[str, Tensor], config: dict[str, Any]) -> None:
        super().__init__()
        self.given = {name.removeprefix("deberta."): tensor.bfloat16() for name, tensor in checkpoint.items()}
        self.heads, self.epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self.layers = [f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])]
        self.longest = config["max_position_embeddings"]
        self.rows = torch.from_numpy(bucket_rows(config["position_buckets"], self.longest))
        self.scale = (3 * config["hidden_size"] / self.heads) ** -0.5

        self.changes: dict[str, tuple[nn.Parameter, nn.Parameter]] = {}
        for name in [
            *(f"{layer}.{part}" for layer in self.layers[FIRST_TUNED_LAYER:] for part in _TUNED),
            "pooler.dense",
        ]:
            outputs, inputs = self.given[f"{name}.weight"].shape
            down, up = torch.randn(RANK, inputs) / inputs**0.5, torch.zeros(outputs, RANK)
            self.changes[name] = nn.Parameter(down), nn.Parameter(up)
        self.learnt = nn.ParameterList(part for pair in self.changes.values() for part in pair)

        relative = self.normalized(self.given["encoder.rel_embeddings.weight"], "encoder.LayerNorm")[None]
        self.positions = {
            name: self.by_head(self.linear(relative, name))[0] * self.scale
            for name in (f"{layer}.attention.self.{part}_proj" for layer in self.layers for part in ("query", "key"))
        }

    def adapter(self) -> dict[str, Tensor]:
        return {
            f"{name}.weight.{part}": tensor.detach().half()
            for name, pair in self.changes.items()
            for part, tensor in zip(("down", "up"), pair, strict=True)
        }

    def forward(self, ids: Tensor) -> Tensor:
        """The logits for each row of token ids, which are padded with zeros."""
        padding = (ids == 0)[:, None, None].bfloat16() * -1e4
        hidden = self.normalized(self.given["embeddings.word_embeddings.weight"][ids], "embeddings.LayerNorm")
        for layer in self.layers:
            attended = self.attention(hidden, f"{layer}.attention.self", padding)
            if layer == self.layers[-1]:
                hidden, attended = hidden[:, :1], attended[:, :1]
            hidden = hidden + self.linear(attended, f"{layer}.attention.output.dense")
            hidden = self.normalized(hidden, f"{layer}.attention.output.LayerNorm")
            inner = functional.gelu(self.linear(hidden, f"{layer}.intermediate.dense"))
            hidden = self.normalized(hidden + self.linear(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
        return self.linear(functional.gelu(self.linear(hidden[:, 0], "pooler.dense")), "classifier").float()

    def attention(self, hidden: Tensor, name: str, padding: Tensor) -> Tensor:
        query, key, value = (
            self.by_head(self.linear(hidden, f"{name}.{part}_proj")) for part in ("query", "key", "value")
        )
        rising = torch.arange(1 - hidden.shape[1], hidden.shape[1] + 1)
        # No gradient flows through the scores for distance, which saves a quarter of the time.
        with torch.no_grad():
            to_position = _by_distance(query, self.positions[f"{name}.key_proj"][:, self.rows[self.longest - rising]])
            from_position = _by_distance(key, self.positions[f"{name}.query_proj"][:, self.rows[self.longest + rising]])
            bias = (to_position + padding).add_(from_position.mT.contiguous())
        scores = torch.baddbmm(bias.flatten(0, 1), query.flatten(0, 1), key.flatten(0, 1).mT, alpha=self.scale)
        return (scores.softmax(-1).view_as(bias) @ value).transpose(1, 2).flatten(2)

    def by_head(self, rows: Tensor) -> Tensor:
        return rows.unflatten(2, (self.heads, -1)).transpose(1, 2)

    def linear(self, rows: Tensor, name: str) -> Tensor:
        flat = rows.flatten(0, -2)
        result = functional.linear(flat, self.given[f"{name}.weight"], self.given[f"{name}.bias"])
        if name in self.changes:
            down, up = (part.bfloat16() for part in self.changes[name])
            result = result.addmm_(flat @ down.T, up.T)
        return result.unflatten(0, rows.shape[:-1])

    def normalized(self, rows: Tensor, name: str) -> Tensor:
        scale, shift = self.given[f"{name}.weight"], self.given[f"{name}.bias"]
        return functional.layer_norm(rows, scale.shape, scale, shift, self.epsilon)


def _by_distance(tokens: Tensor, positions: Tensor) -> Tensor:
    length = tokens.shape[2]
    flat = (tokens @ positions.mT).flatten(2)[..., length - 1 : -1]
    return flat.unflatten(2, (length, -1))[..., :length]
