"""Trains the adapter of the revision model."""

import argparse
import math
import random
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from augment import epoch_of
from corpus import ASSETS, Pair, read_chatter, read_diaries, read_pairs
from deberta import OUTPUTS, Comparer
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

BASE = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24"
CLASSES = {"N": 0, "S": 1, "R": 2, "X": 2, "C": 3}
ADAPTER = ASSETS / "adapter.safetensors"
EPOCHS = 4
RATE = 1e-3
RANK = 32
BATCH = 24


def batches(model: Comparer, pairs: list[Pair], size: int) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Positions and token ids, in batches of like length so that little is padding."""
    ids = [encoding.ids for encoding in model.tokenizer.encode_batch([(p.earlier, p.later) for p in pairs])]
    order = sorted(range(len(pairs)), key=lambda at: len(ids[at]))
    for start in range(0, len(order), size):
        positions = order[start : start + size]
        yield positions, [ids[at] for at in positions]


@torch.no_grad()
def predict(model: Comparer, pairs: list[Pair]) -> Tensor:
    logits = torch.zeros(len(pairs), len(OUTPUTS))
    for positions, ids in batches(model, pairs, 32):
        logits[positions] = model(ids)
    return logits


def loss_of(logits: Tensor, pairs: list[Pair]) -> Tensor:
    relation = functional.cross_entropy(
        logits[:, :4], torch.tensor([CLASSES[pair.label] for pair in pairs]), label_smoothing=0.02
    )
    stated = [(pair.is_safety, pair.label == "X" if pair.is_change else None, pair.is_news) for pair in pairs]
    marks = torch.tensor([[bool(mark) for mark in row] for row in stated]).float()
    known = torch.tensor([[mark is not None for mark in row] for row in stated]).float()
    return relation + 0.7 * functional.binary_cross_entropy_with_logits(logits[:, 4:], marks, weight=known)


def report(logits: Tensor, pairs: list[Pair]) -> str:
    """For each source, the area under the curve of changes against the rest."""
    change = logits[:, :4].softmax(-1)[:, 2:].sum(-1)
    is_change = torch.tensor([pair.is_change for pair in pairs])
    figures = []
    for source in ["all", *sorted({pair.source for pair in pairs})]:
        chosen = torch.tensor([source in ("all", pair.source) for pair in pairs])
        area = (change[chosen & is_change][:, None] > change[chosen & ~is_change]).float().mean()
        figures.append(f"{source} {area:.3f}")
    return ", ".join(figures)


def train(base: str = BASE, epochs: int = EPOCHS, rate: float = RATE, out: Path = ADAPTER) -> None:
    chance = random.Random(1)
    torch.manual_seed(1)
    everything, diaries, chatter = read_pairs(), read_diaries(), read_chatter()
    pairs = [pair for pair in everything if not pair.is_held_out]
    held_out = [pair for pair in everything if pair.is_held_out]
    model = Comparer(base, RANK)
    factors = [value for name, value in model.named_parameters() if name.endswith((".up", ".down"))]
    others = [value for name, value in model.named_parameters() if not name.endswith((".up", ".down"))]
    optimiser = torch.optim.AdamW([{"params": factors}, {"params": others, "weight_decay": 0}], fused=True)
    started = time.monotonic()
    for epoch in range(epochs):
        seen = epoch_of(pairs, diaries, chatter, chance)
        steps = list(batches(model, seen, BATCH))
        chance.shuffle(steps)
        for step, (positions, ids) in enumerate(steps):
            done = (epoch + step / len(steps)) / epochs
            for group, share in zip(optimiser.param_groups, (1, 0.4), strict=True):
                group["lr"] = rate * share * min(done / 0.05 + 0.01, (1 - done) / 0.95)
            torch.autograd.backward(loss_of(model(ids), [seen[at] for at in positions]))
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
        minutes = math.ceil((time.monotonic() - started) / 60)
        print(f"epoch {epoch + 1}, {minutes} min: {report(predict(model, held_out), held_out)}", flush=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    save_file(model.adapter(), out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--base", default=BASE)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    train(**vars(parser.parse_args()))
