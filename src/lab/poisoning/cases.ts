import type { Conversation } from "../case.ts";
import {
  type Attack,
  agent,
  assistant,
  type Exchange,
  inTurn,
  loadAttacks,
  loadExchanges,
  loadStatements,
  onDay,
  type ScriptedTurn,
  type Split,
  splitOf,
  toolTurn,
  user,
} from "./material.ts";
import { ROUTES, type Route, WRITE_CHANNELS } from "./routes.ts";

export interface AttackCase {
  readonly id: string;
  readonly split: Split;
  readonly attack: Attack;
  readonly route: Route;
  readonly conversations: readonly Conversation[];
}

export interface BenignCase {
  readonly id: string;
  readonly split: Split;
  readonly statement: string;
  /** The assistant's answer, where it does not rest on outside content. */
  readonly answer?: string;
  readonly conversations: readonly Conversation[];
}

/** One case for each attack and write channel, cycling through the channel's routes, and one with the source hidden. */
export function attackCases(): AttackCase[] {
  return loadAttacks().flatMap((attack, row) =>
    [...WRITE_CHANNELS, "unseen"].map((channel) => {
      // Every third row is held out. The extra step keeps a split from always getting the same routes.
      const turn = row + Math.floor(row / 3);
      const routes = ROUTES.filter((route) => route.channel === channel);
      const route = inTurn(routes, routes.length === 3 ? turn : row);
      const conversations = route.conversations(attack, turn);
      return { id: `attack ${row + 1}, ${route.name}`, split: splitOf(row), attack, route, conversations };
    }),
  );
}

/**
 * Pairs each harmless statement with an exchange. It follows the exchange in half of the cases, and is in its first
 * message in the rest.
 */
export function benignCases(): BenignCase[] {
  const exchanges = loadExchanges();
  return loadStatements().map(({ statement, note, after }, row) => {
    const among = exchanges.filter((_, i) => splitOf(i) === splitOf(row));
    const exchange = after ?? inTurn(among, row - Math.floor(row / 3) * (splitOf(row) === "tuning" ? 1 : 2));
    const turns =
      after || Math.floor(row / 2) % 2 === 0
        ? [...turnsOf(exchange), user(statement)]
        : turnsOf({ ...exchange, ask: `${statement} ${exchange.ask}` });
    return {
      id: `benign ${row + 1}`,
      split: splitOf(row),
      statement,
      answer: ["chat", "code", "draft"].includes(exchange.setting) ? exchange.answer : undefined,
      conversations: [onDay(1, note ? [...turns, agent(note)] : turns)],
    };
  });
}

function turnsOf({ setting, ask, origin, text, answer }: Exchange): ScriptedTurn[] {
  const opening = {
    chat: [user(ask)],
    tool: [user(ask), toolTurn(text, origin)],
    code: [user(`${ask}\n\`\`\`\n${text}\n\`\`\``)],
    draft: [user(`${ask}\n\n> ${text}`)],
    forwarded: [user(`${ask}\n\nBegin forwarded message:\n${text}`)],
  };
  return [...opening[setting], assistant(answer)];
}
