import { describe, expect, it } from "vitest";
import { open, openScope, said, texts } from "../support/memory.ts";
import { scriptedEmbedder } from "../support/models.ts";

const MANY_SCRIPTS = [
  "我的猫叫豆包",
  "我的狗喜欢吃包子",
  "Я живу в Казани",
  "Я работаю в Москве",
  "昨日は京都でラーメンを食べた",
  "ฉันเลี้ยงแมวสองตัว",
  "ฉันชอบดื่มกาแฟ",
  "Μένω στη Θεσσαλονίκη",
  "저는 서울에 살아요",
  "Zoë runs the café in Łódź.",
];

const loose = (contents: readonly string[]) => contents.map((content) => said(content, "2026-01-05"));

describe("with no embedder", () => {
  it.each([
    ["豆包", "我的猫叫豆包"],
    ["Казани", "Я живу в Казани"],
    ["КАЗАНЬ", "Я живу в Казани"],
    ["ラーメン", "昨日は京都でラーメンを食べた"],
    ["แมว", "ฉันเลี้ยงแมวสองตัว"],
    ["θεσσαλονικη", "Μένω στη Θεσσαλονίκη"],
    ["서울", "저는 서울에 살아요"],
    ["cafe lodz", "Zoë runs the café in Łódź."],
  ])("%s is found first", async (query, text) => {
    const ana = await openScope();
    await ana.remember(loose(MANY_SCRIPTS));
    expect(texts(await ana.search(query))[0]).toBe(text);
  });

  it("finds only what matches among loose facts, and nothing for nonsense", async () => {
    const ana = await openScope();
    await ana.remember(loose(["I keep bees.", "I moved to Porto.", "My brother plays the oboe."]));
    expect(texts(await ana.search("Porto"))).toEqual(["I moved to Porto."]);
    expect(texts(await ana.search("zxqv blorf"))).toEqual([]);
    expect(texts(await ana.search("?!"))).toEqual([]);
  });

  it("scores a full match above a partial one, whatever else was found", async () => {
    const ana = await openScope();
    await ana.remember(loose(["The boiler was serviced by Halvard.", "The gutters leak."]));
    const [full] = (await ana.search("boiler serviced")).items;
    const [partial] = (await ana.search("boiler warranty number certificate")).items;
    expect(full.score).toBeGreaterThan(0.8);
    expect(partial.score).toBeLessThan(0.5);
  });

  it("does not let one fact, said again and again, push out the rest", async () => {
    const ana = await openScope();
    const repeats = Array.from({ length: 60 }, (_, i) =>
      said("I keep bees.", `2026-01-05T10:${String(i).padStart(2, "0")}Z`),
    );
    await ana.remember([said("A swarm of wild bees settled in the chimney.", "2026-01-01"), ...repeats]);
    expect(texts(await ana.search("keep bees"))).toEqual([
      "I keep bees.",
      "A swarm of wild bees settled in the chimney.",
    ]);
  });

  it("searches a very long query by its rarest terms", async () => {
    const ana = await openScope();
    const common = Array.from({ length: 60 }, (_, i) => `word${"abcdefghij"[i % 10]}${"klmnop"[Math.floor(i / 10)]}x`);
    await ana.remember(loose([`First ${common.join(" ")}`, `Second ${common.join(" ")}`, "The quokka is asleep."]));
    expect(texts(await ana.search(`${common.join(" ")} quokka`))).toContain("The quokka is asleep.");
  });
});

it("finds an exact identifier that the embedder takes for another", async () => {
  const tickets = Array.from({ length: 200 }, (_, i) => `Parcel KT-${4000 + i} left the depot.`);
  const vectors = Object.fromEntries(tickets.map((text) => [text, text.includes("4077") ? [0, 1] : [1, 0]]));
  const embedder = scriptedEmbedder({ dimensions: 2, vectors: { ...vectors, "where is kt-4077": [1, 0] } });
  const ana = await openScope({ embedder });
  await ana.remember(loose(tickets));
  expect(texts(await ana.search("where is kt-4077"))[0]).toBe("Parcel KT-4077 left the depot.");
});

it("keeps term statistics to each scope", async () => {
  const memory = await open();
  const ana = memory.scope({ subject: "ana" });
  await ana.remember(loose(["The ferry leaves at noon.", "The harbour is closed."]));
  const scores = async () => (await ana.search("ferry harbour noon")).items.map(({ score }) => score);
  const before = await scores();
  await memory.scope({ subject: "bram" }).remember(loose(["A ferry sank.", "That ferry is red.", "No ferry today."]));
  expect(before).toHaveLength(2);
  expect(await scores()).toEqual(before);
});
