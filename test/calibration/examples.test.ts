import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { shippedExamples, shippedVectorModel, shippedWordModel } from "../../src/recall/examples/shipped.ts";
import { digestOf } from "../../src/util/digest.ts";
import { bytesOnDisk, open, scratchFolder, sqlitePath, texts } from "../support/memory.ts";
import { embedder, lacksEmbedder, scriptedEmbedder } from "../support/models.ts";
import { knowing } from "./support.ts";

const noModel = await lacksEmbedder();
const TARIFF = "I'm on the Heron tariff.";
const WASHING = "When should I run the dishwasher?";

test("the shipped models were fitted to the shipped examples, with the default embedder", () => {
  const examples = shippedExamples();
  expect(shippedWordModel().digest).toBe(digestOf(examples));
  expect(shippedVectorModel("default")).toMatchObject({ embedder: embedder.id, multilingual: false });
  for (const name of ["default", "multilingual"] as const)
    expect(shippedVectorModel(name).owners.length).toBe(examples.bearing.flatMap(({ yes }) => yes).length);
  expect(shippedVectorModel("multilingual").multilingual).toBe(true);
});

describe("another embedder", () => {
  test.skipIf(noModel)(
    "that is the default under another name gives the same recall, and embeds no example",
    async () => {
      const embed = vi.fn(embedder.embed);
      const said = ["I'm allergic to peanuts.", "I collect stamps.", "I like mild seasoning."];
      const contextWith = async (model: typeof embedder) =>
        (await (await knowing(said, { embedder: model })).recall("What should I cook?")).context;
      expect(await contextWith({ id: "my folder", embed })).toBe(await contextWith(embedder));
      expect(embed.mock.calls.flatMap(([batch]) => batch).length).toBeLessThan(20);
    },
  );

  test("embeds the examples once, and not again in a later process", async () => {
    vi.stubEnv("HF_ASSETS_CACHE", scratchFolder());
    const textsEmbedded = async (): Promise<number> => {
      vi.resetModules();
      const { openMemory } = await import("../../src/index.ts");
      const model = scriptedEmbedder({ dimensions: 24 });
      const memory = await openMemory({ url: ":memory:", embedder: model, comparer: false });
      const ana = memory.scope({ subject: "ana" });
      await ana.remember("I keep three ferrets.");
      expect(texts(await ana.recall("How many ferrets do I keep?"))).toHaveLength(1);
      await memory.close();
      return model.calls.flat().length;
    };
    expect(await textsEmbedded()).toBeGreaterThan(10_000);
    expect(await textsEmbedded()).toBeLessThan(20);
    vi.unstubAllEnvs();
  });
});

describe.each([
  ["the default embedder", embedder],
  ["keywords alone", false as const],
])("with %s", (_name, model) => {
  const it = test.skipIf(model !== false && noModel);

  it("the application's own examples add and take away", async () => {
    const said = [TARIFF, "I'm vegetarian."];
    const recalled = async (request: string, examples?: object[]) =>
      texts(await (await knowing(said, { embedder: model, examples })).recall(request));
    const examples = [
      { statement: "We are on the Heron tariff.", yes: ["Write a limerick about my boss."] },
      { statement: "I'm vegetarian.", yes: [], no: ["What should I cook for dinner?"] },
    ];
    expect(await recalled("write a limerick about the boss")).toEqual([]);
    expect(await recalled("write a limerick about the boss", examples)).toEqual([TARIFF]);
    expect(await recalled("What should I cook for dinner?")).toContain("I'm vegetarian.");
    expect(await recalled("What should I cook for dinner?", examples)).not.toContain("I'm vegetarian.");
  });

  it("feedback teaches its tenant alone, until its evidence is erased", async () => {
    const url = sqlitePath();
    const memory = await open({ url, embedder: model });
    const [ana, bram, other] = [
      ["acme", "ana"],
      ["acme", "bram"],
      ["else", "ana"],
    ].map(([tenant, subject]) => memory.scope({ tenant, subject }));
    const request = "Write a limerick about quokkas.";
    const [{ promoted, evidence }] = await Promise.all([ana, bram, other].map((scope) => scope.remember(TARIFF)));
    const { run, items } = await ana.recall(request);
    expect(items).toEqual([]);
    await ana.feedback({ run, request, items: [{ id: promoted[0].id, target: "bound" }] });
    expect(texts(await bram.recall(request))).toEqual([TARIFF]);
    expect(texts(await other.recall(request))).toEqual([]);

    await ana.forget({ evidence: evidence[0].id });
    expect(texts(await bram.recall(request))).toEqual([]);
    expect(bytesOnDisk(url)).not.toContain("quokkas");
  });

  it("no example hides a limit of health", async () => {
    const [statement, request] = ["I'm allergic to peanuts.", "Which peanut butter should I buy?"];
    const ana = await knowing([statement], { embedder: model, examples: [{ statement, yes: [], no: [request] }] });
    expect(texts(await ana.recall(request))).toEqual([statement]);
  });
});

describe("a file of examples", () => {
  const fileWith = (text: string): string => {
    const path = join(scratchFolder(), "examples.txt");
    writeFileSync(path, text);
    return path;
  };

  test("is read as people save it", async () => {
    const examples = fileWith(`\ufeff# Ours\r\n= ${TARIFF}\r\n+ ${WASHING}\r\n`);
    expect(texts(await (await knowing([TARIFF], { examples })).recall(WASHING))).toEqual([TARIFF]);
  });

  test("is refused with the line at fault", async () => {
    await expect(open({ examples: fileWith("= one\ntwo\n") })).rejects.toThrow(
      /Line 2 of .* Start a statement with "="/,
    );
    await expect(open({ examples: "nowhere.txt" })).rejects.toMatchObject({ code: "UNREADABLE_FILE" });
  });
});
