"""DeBERTa-v3 for short pairs, with a low-rank adapter. It trains about three times as fast on a processor as the
`transformers` one, which projects all 512 relative positions again for every row of a batch."""

import json
import math
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

# Up to this distance the base model's relative positions are exact, and beyond it they fall into buckets.
MOST_TOKENS = 128
RELATIONS = ("unrelated", "repeats", "replaces", "conflicts")
OUTPUTS = (*RELATIONS, "safety", "elliptical", "news")
# bfloat16 is several times as fast on a processor that has instructions for it, and ten times as slow on others.
PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


class Adapted(nn.Module):
    """A frozen linear layer plus `up @ down`. Its bias is trained too."""

    def __init__(self, weights: dict[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        self.name = name
        self.frozen = weights[f"{name}.weight"].to(PRECISION)
        outputs, inputs = self.frozen.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) / math.sqrt(inputs))
        self.up = nn.Parameter(torch.zeros(outputs, rank))
        self.bias = nn.Parameter(weights[f"{name}.bias"].float())

    def forward(self, rows: Tensor) -> Tensor:
        base = functional.linear(rows, self.frozen, self.bias.to(PRECISION))
        return torch.addmm(base, functional.linear(rows, self.down.to(PRECISION)), self.up.to(PRECISION).T)


class Norm(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str, epsilon: float) -> None:
        super().__init__()
        self.name = name
        self.epsilon = epsilon
        self.weight = nn.Parameter(weights[f"{name}.weight"].float())
        self.bias = nn.Parameter(weights[f"{name}.bias"].float())

    def forward(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, self.weight.shape, self.weight, self.bias, self.epsilon)


def skewed(scores: Tensor) -> Tensor:
    """From a score by token and distance to one for each two tokens: `[i, j]` is `scores[i, n - 1 - i + j]`."""
    n = scores.shape[-2]
    shifted = scores.flatten(-2)[..., n - 1 : n - 1 + n * (2 * n - 1)]
    return shifted.view(*scores.shape[:-1], 2 * n - 1)[..., :n]


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str, heads: int, epsilon: float, rank: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = Adapted(weights, f"{name}.attention.self.query_proj", rank)
        self.key = Adapted(weights, f"{name}.attention.self.key_proj", rank)
        self.value = Adapted(weights, f"{name}.attention.self.value_proj", rank)
        self.mix = Adapted(weights, f"{name}.attention.output.dense", rank)
        self.mixed = Norm(weights, f"{name}.attention.output.LayerNorm", epsilon)
        self.widen = Adapted(weights, f"{name}.intermediate.dense", rank)
        self.narrow = Adapted(weights, f"{name}.output.dense", rank)
        self.narrowed = Norm(weights, f"{name}.output.LayerNorm", epsilon)

    def forward(self, hidden: Tensor, distances: Tensor, mask: Tensor, is_last: bool) -> Tensor:
        batch, tokens = mask.shape[0], mask.shape[-1]
        size = hidden.shape[-1] // self.heads

        def by_head(rows: Tensor) -> Tensor:
            return rows.view(batch, tokens, self.heads, size).permute(2, 0, 1, 3).contiguous()

        def by_distance(content: Tensor, places: Tensor) -> Tensor:
            scores = content.flatten(1, 2) @ places.view(-1, self.heads, size).permute(1, 2, 0)
            return skewed(scores.unflatten(1, (batch, tokens)))

        query, key, value = by_head(self.query(hidden)), by_head(self.key(hidden)), by_head(self.value(hidden))
        scores = (
            query @ key.mT
            + by_distance(query, self.key(distances[:-1].flip(0)))
            + by_distance(key, self.query(distances[1:])).mT
        )
        attention = (scores / math.sqrt(3 * size) + mask).softmax(-1)
        attended = (attention @ value).permute(1, 2, 0, 3).reshape(hidden.shape)
        if is_last:
            attended, hidden = attended[::tokens], hidden[::tokens]
        hidden = self.mixed(self.mix(attended) + hidden)
        result: Tensor = self.narrowed(self.narrow(functional.gelu(self.widen(hidden))) + hidden)
        return result


class Comparer(nn.Module):
    """Gives a logit for each of `OUTPUTS`. The `RELATIONS` are one choice, and the others are each yes or no."""

    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        repository, _, revision = base.partition("@")

        def fetch(file: str) -> str:
            return hf_hub_download(repository, file, revision=revision or None)

        config = json.loads(Path(fetch("config.json")).read_text())
        weights = load_file(fetch("model.safetensors"))
        epsilon = config["layer_norm_eps"]
        self.tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.words = weights["deberta.embeddings.word_embeddings.weight"].to(PRECISION)
        self.embedded = Norm(weights, "deberta.embeddings.LayerNorm", epsilon)
        places = weights["deberta.encoder.rel_embeddings.weight"].float()
        self.places = Norm(weights, "deberta.encoder.LayerNorm", epsilon)(places).detach().to(PRECISION)
        self.layers = nn.ModuleList(
            Layer(weights, f"deberta.encoder.layer.{index}", config["num_attention_heads"], epsilon, rank)
            for index in range(config["num_hidden_layers"])
        )
        self.pooler = Adapted(weights, "pooler.dense", rank)
        # The new head starts from the old one, as an entailment is near to a repeat and a contradiction to a change.
        old = config["label2id"]
        rows = [old[label] for label in ("neutral", "entailment", "contradiction", "contradiction")]
        start = weights["classifier.weight"].float()[rows] * 0.3
        self.head = nn.Linear(start.shape[1], len(OUTPUTS))
        self.head.weight.data = torch.cat([start, torch.zeros(len(OUTPUTS) - len(rows), start.shape[1])])

    def forward(self, batch: list[list[int]]) -> Tensor:
        tokens = max(map(len, batch))
        ids = torch.tensor([row + [0] * (tokens - len(row)) for row in batch])
        mask = ((ids == 0) * -1e4).to(PRECISION)[:, None, :]
        middle = len(self.places) // 2
        distances = self.places[middle - tokens : middle + tokens + 1]
        hidden = self.embedded(self.words[ids.flatten()])
        for layer in self.layers:
            hidden = layer(hidden, distances, mask, layer is self.layers[-1])
        logits: Tensor = self.head(functional.gelu(self.pooler(hidden)).float())
        return logits

    def adapter(self) -> dict[str, Tensor]:
        """All that training changed, under the base model's names."""
        tensors = {"classifier.weight": self.head.weight.data, "classifier.bias": self.head.bias.data}
        for module in self.modules():
            if isinstance(module, Adapted | Norm):
                tensors |= {f"{module.name}.{key}": value.data for key, value in module.named_parameters()}
        return {name: tensor.half().contiguous() for name, tensor in tensors.items()}

    def load_adapter(self, tensors: dict[str, Tensor]) -> None:
        self.head.load_state_dict({key: tensors[f"classifier.{key}"] for key in ("weight", "bias")})
        for module in self.modules():
            if isinstance(module, Adapted | Norm):
                module.load_state_dict({key: tensors[f"{module.name}.{key}"] for key in module.state_dict()})
