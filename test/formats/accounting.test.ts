import fc from "fast-check";
import { expect, test } from "vitest";
import type { Format } from "../../src/formats/index.ts";
import { importEvents } from "../../src/operations/import.ts";
import { openScope } from "../support/memory.ts";
import { jsonLines, read } from "./support.ts";

/** A record's text, which may be missing or of a type that its format does not expect, and which of its kinds it is. */
interface Draft {
  readonly text: unknown;
  readonly kind: number;
  readonly id: string;
}

const pick = <T>({ kind }: Draft, ...choices: T[]) => choices[kind % choices.length];
const plain = ({ text }: Draft) => (typeof text === "string" ? text : "");
const each = (write: (draft: Draft) => unknown) => (drafts: Draft[]) => jsonLines(...drafts.map(write));
const lines = (write: (draft: Draft) => string) => (drafts: Draft[]) => drafts.map(write).join("\n");

/** Each writes one record for each draft. */
const WRITERS: Partial<Record<Format, (drafts: Draft[]) => string>> = {
  json: each((one) =>
    pick<unknown>(one, ...["user", "tool", "imp"].map((role) => ({ role, content: one.text })), { x: 1 }),
  ),
  csv: (drafts) => `role,text\n${lines((one) => `${pick(one, "user", "ai", "imp", "a,b")},${plain(one)}`)(drafts)}`,
  transcript: lines((one) => `${pick(one, "User", "Assistant")}: ${plain(one)}`),
  whatsapp: lines((one) => `14.02.25, 21:18 - Runa${pick(one, `: ${plain(one)}`, " left", ": <Media omitted>")}`),
  chatgpt: (drafts) => {
    const nodes = drafts.map((one, at) => {
      const message = {
        author: { role: pick(one, "user", "assistant", "tool", "imp") },
        content: { parts: [one.text] },
      };
      return [one.id, { parent: drafts[at - 1 - Number(one.kind === 5)]?.id, message }];
    });
    return JSON.stringify([{ mapping: Object.fromEntries(nodes), current_node: drafts.at(-1)?.id }]);
  },
  claude: (drafts) => {
    const messages = drafts.map((one) => ({
      uuid: one.id,
      sender: pick(one, "human", "assistant", "imp"),
      text: one.text,
    }));
    return JSON.stringify([{ uuid: "c", chat_messages: messages }]);
  },
  "claude-code": each((one) =>
    pick<unknown>(
      one,
      ...["user", "assistant", "progress"].map((type) => ({ type, uuid: one.id, message: { content: one.text } })),
      ...["enqueue", "dequeue", "remove", "popAll"].map((operation) => ({
        type: "queue-operation",
        operation,
        content: one.text,
      })),
      { type: "attachment", attachment: { type: "queued_command", prompt: one.text } },
    ),
  ),
  codex: each((one) => ({
    type: "response_item",
    payload: pick<unknown>(
      one,
      ...["user", "assistant", "developer"].map((role) => ({ type: "message", role, content: [{ text: one.text }] })),
      ...["user_message", "agent_message", "reasoning"].map((type) => ({ type, message: one.text })),
      { type: "function_call_output", output: one.text },
    ),
  })),
  telegram: (drafts) => {
    const common = { type: "message", date: "2025-03-01T10:00:00", from: "Runa", from_id: "user1" };
    const kinds = [{}, { type: "service" }, { forwarded_from: "Olek" }, { from: null }, { date: "soon" }];
    return JSON.stringify({ messages: drafts.map((one) => ({ ...common, text: one.text, ...pick(one, ...kinds) })) });
  },
  slack: each((one) => ({
    type: "message",
    ts: "1740823260.000200",
    text: one.text,
    ...pick(one, { user: "U1" }, { user: "U1", subtype: "channel_join" }, { bot_id: "B1" }, {}),
  })),
  mem0: (drafts) =>
    JSON.stringify({ results: drafts.map((one) => ({ memory: one.text, event: pick(one, "ADD", "DELETE") })) }),
  "mcp-memory": (drafts) =>
    jsonLines({ name: "Tern", observations: drafts.map((one) => pick(one, one.text, { text: one.text })) }),
};

const text = fc.constantFrom<unknown>("I row.", "Oars ahoy.", "<think>Hm</think>", "", " ", null, 7, true, [], {
  odd: 1,
});
const drafts = fc
  .array(fc.record({ text, kind: fc.nat(55) }), { maxLength: 12 })
  .map((rest) => [{ text: "Hello there.", kind: 0 }, ...rest].map((draft, at) => ({ ...draft, id: `m${at}` })));

test.each(Object.entries(WRITERS))("every record of %s is stored, or skipped with a reason", async (format, write) => {
  const scope = await openScope();
  await fc.assert(
    fc.asyncProperty(drafts, async (records) => {
      const { events, messages, skipped } = await read(write(records), { format: format as Format }).catch((error) => {
        // An abandoned branch, or a prompt that nobody typed, can leave a conversation with nothing to import.
        expect([format, error.message]).toEqual([
          expect.stringMatching(/chatgpt|codex/),
          expect.stringContaining("The first thing skipped"),
        ]);
        return { events: undefined, messages: [], skipped: [] };
      });
      if (!events) return;
      expect(messages.length + skipped.length).toBe(records.length);
      for (const skip of skipped) expect(skip).toMatch(/^f line \d+.*: \S/);
      const target = { scope: () => scope, restore: () => Promise.reject() };
      const summary = await importEvents(
        (async function* () {
          yield* events;
        })(),
        target,
      );
      expect(summary.stored + summary.known + summary.skipped).toBe(records.length);
    }),
    { seed: 17, numRuns: 30 },
  );
});
