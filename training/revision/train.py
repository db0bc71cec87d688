"""Rebuilds both files in assets/revision. See README.md."""

import random

import torch
import train_screen
from augment import epoch_of
from average import average
from corpus import ASSETS, Pair, read_chatter, read_diaries, read_pairs
from deberta import OUTPUTS, RELATIONS, Comparer
from safetensors.torch import save_file
from torch import Tensor
from train_adapter import BASE, RANK, train

Adapter = dict[str, Tensor]

# The logits of the relations are scaled and then shifted. Both were chosen on the development sets, so that nine
# look-alikes in ten stay current, and under four in a hundred are retired.
SCALE = 0.85
SHIFTS = {"replaces": -0.5, "conflicts": -0.7, "news": -1.0}
SCARCE_SOURCES = ("likings", "notes")
SCARCE_SHARE = 0.5
COMMON_SHARE = 0.3


def training_pairs() -> list[Pair]:
    return [pair for pair in read_pairs() if not pair.is_held_out]


def from_the_base(seed: int, strangers_per_change: float) -> Adapter:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    pairs, diaries, chatter = training_pairs(), read_diaries(), read_chatter()
    epochs = [epoch_of(pairs, diaries, chatter, strangers_per_change, chance) for _ in range(4)]
    return train(Comparer(BASE, RANK), epochs, rate=1e-3)


def polished(adapter: Adapter) -> Adapter:
    """A short, gentle run in which the scarce labels and subjects count for more."""
    chance = random.Random(3)

    def is_drawn(pair: Pair) -> bool:
        is_scarce = pair.label in "SCX" or pair.source in SCARCE_SOURCES
        return chance.random() < (SCARCE_SHARE if is_scarce else COMMON_SHARE)

    def epoch() -> list[Pair]:
        diaries = [diary for diary in read_diaries() if chance.random() < COMMON_SHARE]
        return epoch_of(list(filter(is_drawn, training_pairs())), diaries, read_chatter(), 0.35, chance)

    model = Comparer(BASE, RANK)
    model.load_adapter(adapter)
    return train(model, [epoch(), epoch()], rate=5e-4)


def calibrated(adapter: Adapter) -> Adapter:
    scales = torch.tensor([SCALE if output in RELATIONS else 1.0 for output in OUTPUTS]).half()
    shifts = torch.tensor([SHIFTS.get(output, 0.0) for output in OUTPUTS]).half()
    return adapter | {
        "classifier.weight": adapter["classifier.weight"] * scales[:, None],
        "classifier.bias": adapter["classifier.bias"] * scales + shifts,
    }


def main() -> None:
    train_screen.main()
    rough = average([from_the_base(1, strangers_per_change=0.3), from_the_base(2, strangers_per_change=0.4)], RANK)
    fine = polished(rough)
    save_file(calibrated(average([fine, fine, rough], RANK)), ASSETS / "adapter.safetensors")


if __name__ == "__main__":
    main()
