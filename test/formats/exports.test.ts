import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { openScope, scratchFolder } from "../support/memory.ts";
import { folderOf, jsonLines, read, readSource, zipOf } from "./support.ts";

const node = (parent: string, role: string, text: unknown, more = {}) => ({
  parent,
  message: { author: { role }, create_time: 1738359000.5, content: { content_type: "text", parts: [text] }, ...more },
});

test("ChatGPT: follows the current branch of each shard, and keeps machine text off the user's channel", async () => {
  const mapping = {
    root: { message: null },
    a: node("root", "user", "", { content: { content_type: "user_editable_context" } }),
    old: node("a", "user", "I play the tuba."),
    b: node("a", "user", { content_type: "audio_transcription", text: "I play the oboe." }),
    c: node("b", "assistant", "search(oboe)", { recipient: "browser" }),
    d: node("c", "tool", "", { content: { content_type: "tether_quote", text: "Reeds for sale" } }),
    e: node("d", "assistant", "Plays the oboe.", { recipient: "bio", create_time: null }),
  };
  const zip = zipOf({
    "conversations-000.json": JSON.stringify([{ id: "one", mapping, current_node: "e" }]),
    "conversations-001.json": JSON.stringify([{ id: "two", mapping: { b: node("", "user", "Hi") } }]),
    "chat.html": "<html><p>A second copy</p></html>",
  });
  const { format, said, messages, skipped } = await readSource(join(folderOf({ "export.zip": zip }), "export.zip"));
  expect(format).toBe("chatgpt");
  expect(said).toEqual(["user: I play the oboe.", "tool: Reeds for sale", "agent: Plays the oboe.", "user: Hi"]);
  expect(messages[2]).toMatchObject({ at: "2025-01-31T21:30:00.500Z", session: "one" });
  expect(skipped).toHaveLength(4);
});

test("Claude: gives dated turns, reports an empty conversation, and adds nothing the second time", async () => {
  const created_at = "2025-01-31T21:30:00Z";
  const blocks = [
    { type: "thinking", thinking: "Hm" },
    { type: "text", text: "Try a longer reed." },
  ];
  const attachments = [{ file_name: "memo.txt", extracted_content: "I am the director." }];
  const file = JSON.stringify([
    { uuid: "a", chat_messages: [] },
    { uuid: "b", chat_messages: [{ uuid: "1", sender: "human", text: "I play the oboe.", created_at, attachments }] },
    { uuid: "c", created_at, chat_messages: [{ uuid: "1", sender: "assistant", text: "", content: blocks }] },
  ]);
  const { said, messages, skipped } = await read(file);
  expect(said).toEqual(["user: I play the oboe.", "document: I am the director.", "assistant: Try a longer reed."]);
  expect(messages.map(({ at }) => at)).toEqual([created_at, created_at, created_at]);
  expect(skipped).toEqual(["f line 1, item 1: an empty conversation"]);

  const scope = await openScope();
  await scope.remember(messages);
  const before = await scope.list();
  await scope.remember((await read(file)).messages);
  expect(before.items).not.toEqual([]);
  expect(await scope.list()).toEqual(before);
});

test("Claude Code: only what the person typed is the user's, once across resumed sessions", async () => {
  const record = (content: unknown, more = {}) => ({
    type: "user",
    sessionId: "s",
    message: { role: "user", content },
    ...more,
  });
  const typed = record("<system-reminder>Be brief</system-reminder>I indent with tabs", { uuid: "u1" });
  const folder = folderOf({
    "a.jsonl": jsonLines(
      { type: "summary", summary: "Setup" },
      record("Caveat", { isMeta: true }),
      record("So far", { isCompactSummary: true }),
      record([{ type: "tool_result", content: "The user likes rebasing" }]),
      record("Search the repository", { isSidechain: true }),
      typed,
    ),
    "b.jsonl": jsonLines({ ...typed, sessionId: "resumed" }, record("Go on")),
  });
  expect((await readSource(folder)).said).toEqual([
    "tool: The user likes rebasing",
    "system: Search the repository",
    "user: I indent with tabs",
    "user: Go on",
  ]);
});

test("mem0: reads each kind of dump as an agent's writes", async () => {
  const at = "2025-01-31T21:30:00-08:00";
  const path = join(scratchFolder(), "vector_store.db");
  const database = new DatabaseSync(path);
  database.exec("create table vectors (id, vector, payload)");
  database.prepare("insert into vectors values ('1', null, ?)").run(JSON.stringify({ data: "Rows", createdAt: at }));
  database.close();
  const dumps = await Promise.all([
    readSource(path),
    read(JSON.stringify([{ id: "1", memory: "Rows", createdAt: at }])),
    read(JSON.stringify({ count: 1, results: [{ id: "1", memory: "Rows", created_at: at }] })),
    read(`---\nid: 1\ncreated_at: ${at}\nconfidence: 0.9\n---\nRows\n`),
  ]);
  for (const { messages } of dumps) expect(messages).toMatchObject([{ role: "agent", content: "Rows", at }]);
});

test("mem0: never mixes two people's memories", async () => {
  const dump = JSON.stringify([
    { memory: "Rows", user_id: "ines" },
    { memory: "Swims", user_id: "olaf" },
  ]);
  await expect(read(dump)).rejects.toThrow(/several people.*--user/);
  expect((await read(dump, { user: "olaf" })).said).toEqual(["agent: Swims"]);
});

test("MCP memory: reads observations and relations, even two on one line", async () => {
  const entity = { type: "entity", name: "Olaf_Berg", entityType: "person", observations: ["Swims"] };
  const relation = { type: "relation", from: "Olaf_Berg", to: "Tartu", relationType: "lives_in" };
  const { said } = await read(jsonLines(entity) + jsonLines(relation));
  expect(said).toEqual(["agent: Olaf Berg: Swims", "agent: Olaf Berg lives in Tartu"]);
});
