"""Tune a stance model to read as a copy editor does, and write its adapter to src/factaudit/models/adapters/.

    python scripts/tune_verifier.py stance|stance_multilingual FIT_FOLDER

As published, the models reject faithful rewording and pass a sentence that adds a plausible detail. This needs
PyTorch, which nothing else does, and takes about half an hour on 2 cores that compute in bfloat16. Run
`fit_reader.py` afterwards.
"""

import json
import os
import random
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, Truncation
from trainable_deberta import TrainableDeberta
from verifier_pairs import Pair, english_pairs, multilingual_pairs

from factaudit.models.catalog import CATALOG, TUNED
from factaudit.models.tuning import ADAPTERS

PAIRS = {"stance": english_pairs, "stance_multilingual": multilingual_pairs}
LEARNING_RATE = 1.2e-3
TOKENS_A_BATCH, BATCHES_A_STEP, LONGEST = 1400, 2, 320
# In the order of the models' outputs: entailment, neutral, contradiction.
_RIGHT_ANSWERS = {"supported": (1, 0, 0), "unverified": (0, 1, 0), "refuted": (0, 0, 1), "unsupported": (0, 1, 1)}

Batch = tuple[torch.Tensor, torch.Tensor]
"""Padded token ids, and each row's right answers."""


def load(role: str) -> tuple[TrainableDeberta, Tokenizer]:
    config, checkpoint, tokenizer = (
        hf_hub_download(CATALOG[role].name.removesuffix(TUNED), file)
        for file in ("config.json", "model.safetensors", "tokenizer.json")
    )
    model = TrainableDeberta(load_file(checkpoint), json.loads(Path(config).read_text()))
    return model, Tokenizer.from_file(tokenizer).compile()


def batches_of(pairs: Sequence[Pair], tokenizer: Tokenizer) -> list[Batch]:
    """Pairs of like length go together, so that little is padding."""
    rows = [
        (tokenizer.encode(pair[:2], padding=None, truncation=Truncation(LONGEST)).ids, _RIGHT_ANSWERS[pair.label])
        for pair in pairs
    ]
    rows.sort(key=lambda row: len(row[0]))
    batches = []
    while rows:
        width = -(-len(rows[-1][0]) // 8) * 8  # each new shape costs PyTorch a new kernel
        taken = [rows.pop() for _ in range(min(len(rows), TOKENS_A_BATCH // width))]
        padded = [ids + [0] * (width - len(ids)) for ids, _ in taken]
        batches.append((torch.tensor(padded), torch.tensor([answers for _, answers in taken])))
    return batches


def tune(model: TrainableDeberta, batches: list[Batch]) -> None:
    random.Random(0).shuffle(batches)
    steps = [batches[start : start + BATCHES_A_STEP] for start in range(0, len(batches), BATCHES_A_STEP)]
    learnt = list(model.parameters())
    optimizer = torch.optim.AdamW(learnt, LEARNING_RATE, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 30, 1 - step / len(steps)))

    def learn_from(batch: Batch) -> tuple[float, Sequence[torch.Tensor]]:
        torch.set_num_threads(1)  # a batch a core is faster than all cores on each batch
        loss = -(model(batch[0]).softmax(1) * batch[1]).sum(1).log().mean()
        return loss.item(), torch.autograd.grad(loss, learnt)

    recent = []
    with ThreadPoolExecutor(min(BATCHES_A_STEP, os.cpu_count() or 1)) as cores:
        for number, step in enumerate(steps, 1):
            losses, gradients = zip(*cores.map(learn_from, step), strict=True)
            for parameter, parts in zip(learnt, zip(*gradients, strict=True), strict=True):
                parameter.grad = sum(parts) / len(parts)
            torch.nn.utils.clip_grad_norm_(learnt, 1)
            optimizer.step()
            schedule.step()
            recent += losses
            if number % 50 == 0:
                print(f"Step {number} of {len(steps)}: loss {sum(recent) / len(recent):.3f}", flush=True)
                recent = []


if __name__ == "__main__":
    role, folder = sys.argv[1], Path(sys.argv[2])
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model, tokenizer = load(role)
    tune(model, batches_of(PAIRS[role](folder), tokenizer))
    save_file(model.adapter(), ADAPTERS / f"{role}.safetensors")
