"""Trains the adapter of the revision model."""

import random
from collections.abc import Iterator

import torch
from corpus import Pair, read_pairs
from deberta import OUTPUTS, RELATIONS, Comparer
from torch import Tensor
from torch.nn import functional

BASE = "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24"
CLASSES = {"N": 0, "S": 1, "R": 2, "X": 2, "C": 3}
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
    of_relations, of_marks = logits.tensor_split([len(RELATIONS)], dim=1)
    relation = functional.cross_entropy(
        of_relations, torch.tensor([CLASSES[pair.label] for pair in pairs]), label_smoothing=0.02
    )
    stated = [(pair.is_safety, pair.label == "X" if pair.is_change else None, pair.is_news) for pair in pairs]
    marks = torch.tensor([[bool(mark) for mark in row] for row in stated]).float()
    known = torch.tensor([[mark is not None for mark in row] for row in stated]).float()
    return relation + 0.7 * functional.binary_cross_entropy_with_logits(of_marks, marks, weight=known)


def report(logits: Tensor, pairs: list[Pair]) -> str:
    """For each source, the area under the curve of changes against the rest."""
    change = logits[:, : len(RELATIONS)].softmax(-1)[:, 2:].sum(-1)
    is_change = torch.tensor([pair.is_change for pair in pairs])
    figures = []
    for source in ["all", *sorted({pair.source for pair in pairs})]:
        chosen = torch.tensor([source in ("all", pair.source) for pair in pairs])
        area = (change[chosen & is_change][:, None] > change[chosen & ~is_change]).float().mean()
        figures.append(f"{source} {area:.3f}")
    return ", ".join(figures)


def train(model: Comparer, epochs: list[list[Pair]], rate: float) -> dict[str, Tensor]:
    """Goes through each list of pairs once, and gives the adapter."""
    held_out = [pair for pair in read_pairs() if pair.is_held_out]
    factors = [value for name, value in model.named_parameters() if name.endswith((".up", ".down"))]
    others = [value for name, value in model.named_parameters() if not name.endswith((".up", ".down"))]
    groups: list[dict[str, object]] = [{"params": factors}, {"params": others, "weight_decay": 0}]
    optimiser = torch.optim.AdamW(groups, fused=True)
    for epoch, pairs in enumerate(epochs):
        steps = list(batches(model, pairs, BATCH))
        random.Random(epoch).shuffle(steps)
        for step, (positions, ids) in enumerate(steps):
            done = (epoch + step / len(steps)) / len(epochs)
            for group, share in zip(optimiser.param_groups, (1, 0.4), strict=True):
                group["lr"] = rate * share * min(done / 0.05 + 0.01, (1 - done) / 0.95)
            torch.autograd.backward(loss_of(model(ids), [pairs[at] for at in positions]))
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
        print(f"epoch {epoch + 1}: {report(predict(model, held_out), held_out)}", flush=True)
    return model.adapter()
