"""Trains the screen: a small network that turns a message's vector into a search for what it may revise."""

import random
import re
from pathlib import Path

import torch
from corpus import ASSETS, Pair, read_chatter, read_pairs
from deberta import PRECISION
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
# The same text as in src/revise/screen.ts.
PROBE = "I keep bees, and I moved house last spring."
HIDDEN = 512
EPOCHS = 8
BATCH = 128
OTHER_MEMORIES = 1000
MOST_SENTENCES = 3


@torch.no_grad()
def embed(texts: list[str]) -> dict[str, Tensor]:
    """As in the product, a short reply stands midway between its own vector and its question's."""
    tokenizer = AutoTokenizer.from_pretrained(EMBEDDER, revision=REVISION)
    model = AutoModel.from_pretrained(EMBEDDER, revision=REVISION, dtype=PRECISION)
    parts = sorted({part for text in texts for part in text.split(" >> ")}, key=lambda part: (len(part), part))
    vectors: dict[str, Tensor] = {}
    for start in range(0, len(parts), 64):
        batch = tokenizer(parts[start : start + 64], padding=True, truncation=True, return_tensors="pt")
        sums = (model(**batch).last_hidden_state.float() * batch["attention_mask"][..., None]).sum(1)
        vectors.update(zip(parts[start : start + 64], functional.normalize(sums), strict=True))
    return {
        text: functional.normalize(torch.stack([vectors[part] for part in text.split(" >> ")]).sum(0), dim=0)
        for text in texts
    }


def sentences(message: str) -> list[str]:
    """Each sentence of a message searches for itself. The list is padded with repeats."""
    found = [message] if ">>" in message else re.split(r"(?<=[.!?]) +", message)
    return (found * MOST_SENTENCES)[:MOST_SENTENCES]


class Screen(nn.Module):
    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(dimensions, HIDDEN)
        self.output = nn.Linear(HIDDEN, dimensions + 1)
        self.likeness = nn.Parameter(torch.tensor([14.0]))
        nn.init.normal_(self.hidden.weight)
        nn.init.zeros_(self.output.weight)

    def forward(self, later: Tensor, earlier: Tensor) -> Tensor:
        """The log odds for each message, by its best sentence, and each earlier statement."""
        noisy = functional.dropout(later, 0.15, self.training)
        values = self.output(functional.dropout(self.hidden(noisy).relu(), 0.3, self.training))
        odds: Tensor = (self.likeness * later + values[..., :-1]) @ earlier.T + values[..., -1:]
        return odds.amax(1)


def train(pairs: list[Pair], chatter: list[str], vectors: dict[str, Tensor]) -> Screen:
    chance = random.Random(1)
    torch.manual_seed(1)
    screen = Screen(len(vectors[PROBE]))
    screen.output.bias.data[-1] = -7
    optimiser = torch.optim.AdamW(screen.parameters(), weight_decay=0.05)
    statements = sorted({pair.earlier for pair in pairs})
    # A look-alike is worth half as much: it is on the subject, but comparing it finds nothing.
    lessons = [(pair.later, pair.earlier, 0.5 if pair.label == "N" else 1.0) for pair in pairs]
    lessons += [(message, "", 1.0) for message in chatter * 4]
    steps = EPOCHS * (len(lessons) // BATCH)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = 4e-3 * (1 - step / steps)
        batch = chance.sample(lessons, BATCH)
        wanted = [earlier for _, earlier, _ in batch if earlier]
        others = chance.sample(statements, OTHER_MEMORIES // 2) + chance.sample(chatter, OTHER_MEMORIES // 4)
        others += [sentences(pair.later)[0] for pair in chance.sample(pairs, OTHER_MEMORIES // 4)]
        own = {part for later, _, _ in batch for part in sentences(later)}
        stored = list(dict.fromkeys(wanted + [text for text in others if text not in own]))
        later = torch.stack([torch.stack([vectors[part] for part in sentences(text)]) for text, _, _ in batch])
        odds = screen(later, torch.stack([vectors[text] for text in stored]))
        # The last choice, with log odds of 0, is that the message revises nothing.
        targets = torch.tensor([stored.index(earlier) if earlier else len(stored) for _, earlier, _ in batch])
        losses = functional.cross_entropy(functional.pad(odds, (0, 1)), targets, reduction="none")
        torch.autograd.backward((losses * torch.tensor([weight for _, _, weight in batch])).mean())
        optimiser.step()
        optimiser.zero_grad()
    return screen.eval()


def main(out: Path = ASSETS / "screen.safetensors") -> None:
    pairs = [pair for pair in read_pairs() if pair.label != "X" and pair.kind != "shortlisted"]
    chatter = read_chatter()
    messages = [pair.later for pair in pairs] + chatter
    vectors = embed([PROBE, *chatter, *(pair.earlier for pair in pairs), *(s for m in messages for s in sentences(m))])
    tensors = train(pairs, chatter, vectors).state_dict() | {"probe": vectors[PROBE]}
    save_file({name: tensor.half() for name, tensor in tensors.items()}, out)


if __name__ == "__main__":
    main()
