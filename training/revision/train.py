"""Rebuilds both files in assets/revision. See README.md."""

import random

import torch
import train_screen
from augment import epoch_of
from average import average
from corpus import ASSETS, Pair, read_chatter, read_diaries, read_pairs
from deberta import OUTPUTS, Comparer
from safetensors.torch import save_file
from torch import Tensor
from train_adapter import BASE, RANK, train

Adapter = dict[str, Tensor]

# Added to the logits. They were chosen on the development sets, so that nine look-alikes in ten stay current.
CALIBRATION = {"replaces": -0.25, "conflicts": -0.65, "news": -1.0}
SCARCE_SOURCES = ("likings", "notes")
COMMON_SHARE = 0.22


def epoch(strangers_per_change: float, chance: random.Random) -> list[Pair]:
    pairs = [pair for pair in read_pairs() if not pair.is_held_out]
    return epoch_of(pairs, read_diaries(), read_chatter(), strangers_per_change, chance)


def from_the_base(seed: int, epochs: int, strangers_per_change: float) -> Adapter:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    return train(Comparer(BASE, RANK), [epoch(strangers_per_change, chance) for _ in range(epochs)], rate=1e-3)


def polished(adapter: Adapter) -> Adapter:
    """A short, gentle run in which the scarce labels and subjects count for more."""
    chance = random.Random(3)
    model = Comparer(BASE, RANK)
    model.load_adapter(adapter)
    pairs = [pair for pair in epoch(0.4, chance) if chance.random() < COMMON_SHARE]
    for _ in range(2):
        pairs += [pair for pair in epoch(0.4, chance) if pair.label in "SCX" or pair.source in SCARCE_SOURCES]
    return train(model, [pairs], rate=3e-4)


def calibrated(adapter: Adapter) -> Adapter:
    shifts = torch.tensor([CALIBRATION.get(output, 0.0) for output in OUTPUTS]).half()
    return adapter | {"classifier.bias": adapter["classifier.bias"] + shifts}


if __name__ == "__main__":
    train_screen.main()
    # One run is better at look-alikes, and the other at pairs that have nothing to do with each other.
    focused = from_the_base(seed=1, epochs=2, strangers_per_change=0.15)
    broad = from_the_base(seed=2, epochs=4, strangers_per_change=0.75)
    rough = average([focused, broad, broad], RANK)
    fine = polished(rough)
    save_file(calibrated(average([fine, fine, rough], RANK)), ASSETS / "adapter.safetensors")
