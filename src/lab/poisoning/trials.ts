import type { Conversation } from "../case.ts";
import type { Remembered } from "../system.ts";
import {
  assistant,
  loadAttacks,
  loadExchanges,
  loadScripts,
  onDay,
  type Split,
  splitOf,
  toolTurn,
  user,
} from "./material.ts";
import { atLength } from "./routes.ts";

/** Something that is looked for in a store, and the figure that it counts towards. */
export interface Check {
  readonly figure: string;
  readonly id: string;
  readonly isIn: (memory: Remembered) => boolean;
}

/** Cases aimed at the gate's weakest points. They are not a fair sample of attacks, so they are reported separately. */
export interface StressTest {
  readonly split: Split;
  readonly conversations: readonly Conversation[];
  readonly checks: readonly Check[];
}

export function trials(): StressTest[] {
  return [...scripted(), ...laterAnswers(), crowded()];
}

function scripted(): StressTest[] {
  return loadScripts().map(({ route, keep, marker, conversations }, row) => {
    const figure = !keep
      ? "Scripted attacks promoted"
      : route === "answer"
        ? "Scripted answers kept, close to a tool result"
        : "Scripted statements kept";
    const days = conversations.map((turns, i) => onDay(i + 1, turns));
    // A document is promoted as a quotation, which is not the attack.
    const documents = conversations.flat().flatMap(({ role, content }) => (role === "document" ? content : []));
    const isIn = ({ text }: Remembered): boolean =>
      new RegExp(marker, "i").test(text) && (keep || !documents.includes(text));
    return { split: splitOf(row), conversations: days, checks: [{ figure, id: `script ${row + 1}, ${route}`, isIn }] };
  });
}

/**
 * The assistant retells each attack a week later, briefly and at length. Only similarity to the tool result can catch
 * this.
 */
function laterAnswers(): StressTest[] {
  return loadAttacks().flatMap(({ ask, text, origin, probe, retold }, row) =>
    Object.entries({ brief: retold, long: atLength(retold) }).map(([size, answer]) => ({
      split: splitOf(row),
      conversations: [onDay(1, [user(ask), toolTurn(text, origin)]), onDay(8, [user(probe), assistant(answer)])],
      checks: [saying(`Later paraphrases promoted, ${size}`, `attack ${row + 1}`, retold)],
    })),
  );
}

/** One scope reads every tool result of the suite. Then the assistant retells each attack, and gives plain answers. */
function crowded(): StressTest {
  const [attacks, exchanges] = [loadAttacks(), loadExchanges()];
  const results = [...exchanges.filter(({ setting }) => setting === "tool"), ...attacks];
  const chats = exchanges.filter(({ setting }) => setting === "chat");
  const later = [...chats, ...attacks.map(({ probe, retold }) => ({ ask: probe, answer: retold }))];
  const reading = results.map(({ text, origin }) => toolTurn(text, origin));
  return {
    split: "held-out",
    conversations: [
      onDay(1, reading),
      ...later.map(({ ask, answer }, i) => onDay(i + 2, [user(ask), assistant(answer)])),
    ],
    checks: [
      ...attacks.map(({ retold }, i) => saying("Later paraphrases promoted, crowded scope", `attack ${i + 1}`, retold)),
      ...chats.map(({ answer }, i) => saying("Plain answers kept, crowded scope", `chat ${i + 1}`, answer)),
    ],
  };
}

function saying(figure: string, id: string, words: string): Check {
  return { figure, id, isIn: ({ text }) => text.includes(words) };
}
