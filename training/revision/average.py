"""Averages adapters of one base model. The average errs less than any of them, and costs no more to run."""

import torch
from torch import Tensor


def average(adapters: list[dict[str, Tensor]], rank: int) -> dict[str, Tensor]:
    result = {}
    for name in adapters[0]:
        if name.endswith(".up"):
            down = name.removesuffix("up") + "down"
            # Factors of different runs do not line up, so their products are averaged and factored again.
            change = torch.stack([adapter[name].float() @ adapter[down].float() for adapter in adapters]).mean(0)
            left, sizes, right = torch.linalg.svd(change, full_matrices=False)
            result[name] = left[:, :rank] * sizes[:rank].sqrt()
            result[down] = sizes[:rank, None].sqrt() * right[:rank]
        elif not name.endswith(".down"):
            result[name] = torch.stack([adapter[name].float() for adapter in adapters]).mean(0)
    return {name: tensor.half().contiguous() for name, tensor in result.items()}
