"""Makes each epoch's pairs: the written ones, varied, and the unrelated ones that a real shortlist brings up."""

import random
import re
from collections import defaultdict
from dataclasses import replace

from corpus import Entry, Pair

# The plain pairs are many and alike, so each epoch sees only some.
PLAIN_SHARE = 0.3
CHATTER_PER_EPOCH = 900
IDLE_QUESTIONS = (
    "Anything else?",
    "How can I help?",
    "What's new?",
    "Does that help?",
    "How did it go?",
    "Is there anything else I can do for you today?",
    "Would you like more detail?",
    "What would you like to do next?",
)


def retyped(text: str, chance: random.Random) -> str:
    roll = chance.random()
    if roll < 0.15:
        return re.sub(r"[.,](?= |$)|['’]", "", text.lower())
    if roll < 0.3:
        return text[0].upper() + text[1:] + ("." if text[-1].isalnum() else "")
    return text


def varied(pair: Pair, chatter: list[str], chance: random.Random) -> Pair:
    later = retyped(pair.later, chance)
    roll = chance.random()
    if ">>" not in later and pair.label != "X":
        if roll < 0.07 and later.isascii():
            parts = chance.sample([later, chance.choice(chatter)], 2)
            later = " ".join(part if part[-1] in ".!?" else f"{part}." for part in parts)
        elif roll > 0.9 and len(later) < 60:
            later = f"{chance.choice(IDLE_QUESTIONS)} >> {later}"
    return replace(pair, earlier=retyped(pair.earlier, chance), later=later)


def strangers(pairs: list[Pair], remarks: list[str], per_change: float, chance: random.Random) -> list[Pair]:
    """News beside statements that were written for other news. So few are related that all count as unrelated.

    Without these the model learns that news which shares no word with a statement must end it by implication.
    """
    by_source = defaultdict(list)
    for pair in pairs:
        by_source[pair.source].append(pair)
    made = []
    for pair in pairs:
        if not pair.is_change or pair.kind == "shortlisted" or chance.random() > per_change:
            continue
        other = chance.choice(by_source[pair.source] if chance.random() < 0.8 else pairs)
        if chance.random() < 0.25:
            remark = chance.choice(remarks if pair.later.isascii() else [other.later])
            other = replace(other, earlier=chance.choice(re.split(r"(?<=[.!?]) ", remark)), is_safety=None)
        if other.earlier not in (pair.earlier, pair.later):
            made.append(replace(other, later=pair.later, label="N", kind="stranger", is_news=pair.is_news))
    return made


def diary_pairs(diary: list[Entry], chance: random.Random) -> list[Pair]:
    """Each change, and each line beside earlier ones that it leaves alone: some at random, and one in like words."""
    made = []
    words = [set(re.findall(r"\w{4,}", entry.text.lower())) for entry in diary]
    unsettled: set[int] = set()
    for at, entry in enumerate(diary):
        unsettled |= entry.ends | entry.may_end
        standing = [earlier for earlier in range(at) if earlier not in unsettled]
        alike = [earlier for earlier in standing if words[earlier] & words[at]]
        chosen = chance.sample(standing, min(len(standing), 4 if entry.ends else 1))
        chosen += chance.sample(alike, min(len(alike), 1))
        labelled = [(earlier, "R") for earlier in entry.ends if earlier < at] + [(earlier, "N") for earlier in chosen]
        is_news = True if entry.ends else None
        made += [Pair(diary[i].text, entry.text, label, "diary", "diary", None, is_news) for i, label in labelled]
    return made


def epoch_of(
    pairs: list[Pair],
    diaries: list[list[Entry]],
    chatter: list[str],
    strangers_per_change: float,
    chance: random.Random,
) -> list[Pair]:
    seen = [pair for pair in pairs if pair.source != "plain" or chance.random() < PLAIN_SHARE]
    idle = [
        replace(pair, later=chance.choice(chatter), label="N", kind="stranger", is_news=False)
        for pair in chance.sample(seen, CHATTER_PER_EPOCH)
    ]
    remarks = chatter + [entry.text for diary in diaries for entry in diary]
    seen += idle + strangers(seen, remarks, strangers_per_change, chance)
    seen += [pair for diary in diaries for pair in diary_pairs(diary, chance)]
    return [varied(pair, chatter, chance) for pair in chance.sample(seen, len(seen))]
