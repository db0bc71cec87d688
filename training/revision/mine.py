"""Prints pairs that a shortlist would bring up and that the model takes for changes, to be labelled and trained on."""

import random
import sys

import torch
from corpus import ASSETS, Pair, read_chatter, read_pairs
from deberta import RELATIONS, Comparer
from safetensors.torch import load_file
from train_adapter import BASE, RANK, predict
from train_screen import PROBE, Screen, embed

PER_MESSAGE = 3
LEAST_SUSPICION = 0.15

if __name__ == "__main__":
    chance = random.Random()
    pairs = [pair for pair in read_pairs() if pair.label != "X"]
    known = {(pair.earlier, pair.later) for pair in pairs}
    pairs = [pair for pair in pairs if pair.source != "plain" and pair.kind != "shortlisted"]
    said = sorted({pair.later for pair in pairs if ">>" not in pair.later} | set(read_chatter()))
    messages = chance.sample(said, int(sys.argv[1]))
    stored = sorted({pair.earlier for pair in pairs} | set(chance.sample(said, 1500)) - set(messages))
    vectors = embed([PROBE, *messages, *stored])
    screen = Screen(len(vectors[PROBE])).eval()
    screen.load_state_dict(load_file(ASSETS / "screen.safetensors"), strict=False)
    odds = screen(torch.stack([vectors[m] for m in messages])[:, None], torch.stack([vectors[s] for s in stored]))
    # There are more statements here than one person makes, so a few of the nearest twelve stand for their nearest.
    found = [
        Pair(stored[at], message, "N", "shortlisted", "shortlisted")
        for message, nearest in zip(messages, odds.topk(12).indices.tolist(), strict=True)
        for at in chance.sample(nearest, PER_MESSAGE)
        if (stored[at], message) not in known
    ]
    model = Comparer(BASE, RANK)
    model.load_adapter(load_file(ASSETS / "adapter.safetensors"))
    for pair, chances in zip(found, predict(model, found)[:, : len(RELATIONS)].softmax(-1), strict=True):
        if chances[2:].sum() >= LEAST_SUSPICION:
            print(f"{pair.earlier}\t{pair.later}")
