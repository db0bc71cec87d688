import { describe, expect, test } from "vitest";
import { openScope, said, texts } from "../support/memory.ts";
import { embedder, lacksEmbedder } from "../support/models.ts";
import { influences, knowing } from "./support.ts";

test("a question about a past time does not get the value that came after it", async () => {
  const ana = await openScope();
  await ana.remember([said("I live in Manchester.", "2025-01-10"), said("I moved to Bristol.", "2025-06-20")]);
  const recalled = async (question: string) => texts(await ana.recall(question, { now: "2026-01-01" }));
  expect(await recalled("Where did I live in March 2025?")).toEqual(["I live in Manchester."]);
  expect(await recalled("Where did I live in September 2025?")).toContain("I moved to Bristol.");
  expect(await recalled("Where did I live in March 2025, and where do I live currently?")).toHaveLength(2);
  expect(await recalled("Where have I lived since March 2025?")).toContain("I moved to Bristol.");
});

describe.skipIf(await lacksEmbedder())("a question about the user", () => {
  test.each(["Where do I live?", "Where do I live now?", "Which town do I live in?"])(
    "gets its answer though it was asked before: %s",
    async (question) => {
      const ana = await knowing(["I moved to Utrecht.", "Where do I live?"], { embedder });
      const [answer, earlier] = influences(await ana.recall(question), "Utrecht", "Where");
      expect(answer).toBe("control");
      expect(earlier).not.toBe("control");
    },
  );

  test("gets the fact from a large scope, and no answer where there is none", async () => {
    const topics =
      "bleeding a radiator,knitting,sourdough,tax returns,chess openings,compost,Roman roads,guitar chords";
    const openings = [
      "Can you explain",
      "Any good books on",
      "What goes wrong with",
      "Who knows about",
      "Is it hard to learn",
    ];
    const chatter = topics.split(",").flatMap((topic) => openings.map((opening) => `${opening} ${topic}?`));
    const ana = await knowing([...chatter, "I switched to a Pixel 9.", "I started a new job last week."], { embedder });
    expect(texts(await ana.recall("What phone do I have?"))).toEqual(["I switched to a Pixel 9."]);
    const { items } = await ana.recall("What is my blood type?");
    expect(items.filter(({ influence }) => influence === "control")).toEqual([]);
    expect((await ana.recall("What's my mother's name?")).context).toBe("");
  });
});
