import { expect, test } from "vitest";
import { serve } from "../support/server.ts";

const TURNS = [
  { role: "user", content: "I keep three ferrets." },
  { role: "assistant", content: "Ferrets need a daily run." },
];

async function start() {
  const { url, keyFor } = await serve();
  const headers = { authorization: `Token ${await keyFor("app")}` };
  const post = async (path: string, body: object) =>
    (await (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json()).results;
  return {
    add: (ids: object) => post("/v3/memories/add/", { messages: TURNS, ...ids }),
    all: async (filters: object) => (await post("/v3/memories/", { filters })).map(({ memory }) => memory),
  };
}

test("turns that are sent again are no news, unless they were said to another agent", async () => {
  const { add, all } = await start();
  await add({ user_id: "ines", agent_id: "a" });
  expect((await add({ user_id: "ines", agent_id: "a" })).map(({ event }) => event)).toEqual(["NOOP", "NOOP"]);
  await add({ user_id: "ines", agent_id: "b" });
  expect(await all({ user_id: "ines", agent_id: "b" })).toContain(TURNS[0].content);
});

test("a filter can leave out several agents", async () => {
  const { add, all } = await start();
  await add({ agent_id: "c" });
  expect(await all({ AND: [{ agent_id: { ne: "a" } }, { agent_id: { ne: "b" } }] })).toContain(TURNS[0].content);
});
