import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { cliIn } from "../support/cli.ts";
import { scratchFolder } from "../support/memory.ts";

/** The settings for a chat endpoint on loopback that always gives one reply. */
async function modelSaying(content: string) {
  const server = createServer((request, response) => {
    request.resume();
    response.setHeader("content-type", "application/json").end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => void server.close());
  return { MEMVOUCH_LLM_URL: `http://127.0.0.1:${server.address().port}/v1`, MEMVOUCH_LLM_MODEL: "fixed" };
}

test.each([
  [
    '{"memories":[{"lines":[1,2],"text":"My niece Edda plays the oboe.","kind":"fact"}]}',
    0,
    /ok +language model .*1 valid/,
  ],
  ["What a talented family!", 1, /failed +language model .*no-json/],
])("doctor judges a model that says %s", async (reply, code, line) => {
  const result = await cliIn(scratchFolder(), await modelSaying(reply))(["doctor"]);
  expect(result).toMatchObject({ code, out: expect.stringMatching(line) });
});

test("reflect reviews and probes with no model, and keeps a model within its steps", async () => {
  const folder = scratchFolder();
  const cli = cliIn(folder);
  const { promoted } = JSON.parse((await cli(["remember", "I keep bees in Lund.", "--json"])).out);
  await cli(["reflect", "add-probe", "Which town has the apiary?", "Lund", promoted[0].id]);
  expect((await cli(["reflect"])).out).toMatch(/^Reviewed 1 memory.*Asked 1 probe: 1 not answered/s);
  const withModel = cliIn(folder, await modelSaying('{"tool":"manifest","input":{}}'));
  expect((await withModel(["reflect", "--steps", "2"])).out).toContain("ran out of steps after 2 steps");
});
