import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { messagesOf } from "../../src/lab/case.ts";
import { datasetsNamed } from "../../src/lab/choose.ts";
import { benchmark, bm25, fullContext, loadBenchmark, subset } from "../../src/lab/index.ts";
import { directoryWith, plainSystem, resultOf, valuesOf } from "./support.ts";

// Every fixture is invented, in the shape of its benchmark's files.
const lines = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const cell = (value: unknown) => `"${JSON.stringify(value).replaceAll('"', '""')}"`;

const LOCOMO = [
  {
    sample_id: "c1",
    observation: { session_1_observation: "gold" },
    conversation: {
      speaker_a: "Una",
      session_1_date_time: "1:05 pm on 3 June, 2021",
      session_1: [
        { speaker: "Una", dia_id: "D1:1", text: "Look!", blip_caption: "a red kite" },
        { speaker: "Raf", dia_id: "D1:2", text: "I fly gliders." },
      ],
      session_2_date_time: "12:10 am on 4 June, 2021",
    },
    qa: [
      { question: "What flies?", answer: 2, evidence: ["D1:1 D1:2", "D", "D7:7"], category: 1 },
      { question: "Trick?", adversarial_answer: "x", evidence: ["D1:1"], category: 5 },
      { question: "No evidence?", answer: "x", evidence: [], category: 3 },
    ],
  },
];

test("LoCoMo: cleans evidence ids, appends captions and leaves out gold fields and category 5", () => {
  const [only] = loadBenchmark("locomo", directoryWith({ "locomo/data/locomo10.json": LOCOMO }));
  expect(messagesOf(only.conversations)).toEqual([
    { role: "user", name: "Una", content: "Look! [photo: a red kite]", at: "2021-06-03T13:05:00.000Z", ref: "D1:1" },
    { role: "user", name: "Raf", content: "I fly gliders.", at: "2021-06-03T13:05:00.000Z", ref: "D1:2" },
  ]);
  expect(only.questions).toMatchObject([
    { category: "multi-hop", answer: "2", facts: [{ ref: "D1:1" }, { ref: "D1:2" }] },
  ]);
});

test("LongMemEval: hides which sessions are gold, and counts distinct sessions", async () => {
  const filler = (n: number) => [
    { role: "user", content: `note ${n}` },
    { role: "assistant", content: " " },
  ];
  const row = {
    question_id: "q1",
    question_type: "single-session-user",
    question: "Which instrument do I play?",
    question_date: "2021/06/09 (Wed) 15:30",
    answer: "Bassoon",
    answer_session_ids: ["answer_1"],
    haystack_session_ids: ["a", "a", "b", "c", "d", "answer_1"],
    haystack_dates: Array(6).fill("2021/06/03 (Thu) 08:00"),
    haystack_sessions: [
      ...[1, 2, 3, 4, 5].map(filler),
      [{ role: "user", content: "I play bassoon.", has_answer: true }],
    ],
  };
  const file = gzipSync(JSON.stringify([row, { ...row, question_id: "q1_abs" }]));
  const dataset = benchmark("longmemeval", directoryWith({ "longmemeval_s.json.gz": file }));
  expect(dataset.cases).toMatchObject([{ questions: [{ now: "2021-06-09T15:30:00.000Z", conversations: ["s6"] }] }]);
  expect(JSON.stringify(dataset.cases[0].conversations)).not.toContain("answer");
  for (const ids of [true, false]) {
    expect(valuesOf(await resultOf(dataset, plainSystem({ ids })))).toMatchObject({
      "recall@10": 1,
      "all sessions@5": 0,
    });
    const reversed = plainSystem({ ids, retrieve: (all) => all.toReversed() });
    expect(valuesOf(await resultOf(dataset, reversed))["all sessions@5"]).toBe(1);
  }
});

test("BEAM: strips generator marks, carries time anchors on and flattens ids", async () => {
  const turn = (id: number, content: string, time_anchor?: string) => ({ role: "user", id, content, time_anchor });
  const directory = directoryWith({
    "chats/100K/4/chat.json": [
      { turns: [[turn(0, "Always cite sources. ->-> 1,25", "May-02-2022"), turn(1, "a -> b ->-> 1,N/A")]] },
      { turns: [[turn(2, "Later"), turn(3, "Last", "June-10-2022")]] },
    ],
    "chats/100K/4/probing_questions/probing_questions.json": {
      abstention: [{ question: "Unknown?" }],
      instruction_following: [{ question: "Sources?", source_chat_ids: { first: [0], second: [[3, 0]] } }],
    },
  });
  const dataset = benchmark("beam-100k", directory);
  expect(messagesOf(dataset.cases[0].conversations).map(({ content, at }) => [content, at.slice(0, 10)])).toEqual([
    ["Always cite sources.", "2022-05-02"],
    ["a -> b", "2022-05-02"],
    ["Later", "2022-05-02"],
    ["Last", "2022-06-10"],
  ]);
  expect(valuesOf(await resultOf(dataset, bm25()))).toMatchObject({ "recall@10": 0.5, "standing served": 1 });
});

test("MemFail: one store for each set, chains asked without their options, essays served whole", async () => {
  const essay = "Ivo keeps hens. He sings to them. Only at dusk. They ignore him. He minds.";
  const conditional = `entity_facts,question,ground_truth_answer\n${cell([essay])},Does Ivo sing?,At dusk\n`;
  const probes = [
    { text: "What does Ivo keep?", is_misleading: false, ground_truth_answer: "Hens" },
    { text: "Does Bea have hens?", is_misleading: true, ground_truth_answer: "Unknown" },
  ];
  const directory = directoryWith({
    "memfail/a/coexisting_facts_dataset.csv": `\ufeffpreference_facts,question,ground_truth_answer\r\n${cell(["I like green tea.", "Oolong is good."])},Which tea?,x\r\n${cell(["I ski."])},Do I ski?,y\r\n`,
    "memfail/b/long_hop_chains.csv":
      'hop_count,fact_1,fact_2,fact_3,graded_question,ground_truth_answer\n1,Rain makes mud.,Mud slows carts.,,"After rain?\n\nOptions:\nA. slow carts",slow carts\n',
    "memfail/c/conditional_facts_dataset_easy.csv": conditional,
    "memfail/c/conditional_facts_dataset_hard.csv": conditional,
    "memfail/d/persona_dataset.csv": `entity_facts,questions\n${cell([essay])},${cell(probes)}\n`,
  });
  const [coexisting, longHop, easy, , persona] = datasetsNamed("memfail", directory);
  expect(coexisting.cases).toHaveLength(1);
  expect(valuesOf(await resultOf(coexisting, bm25()))).toMatchObject({ "all@10": 0.5, kept: 1, "recall@10": 0.75 });
  expect(longHop.cases[0].questions).toMatchObject([{ text: "After rain?", facts: [{}, {}] }]);
  const keeping = (sentences: number) => plainSystem({ write: (text) => text.split(/(?<=\.) /).slice(0, sentences) });
  expect(valuesOf(await resultOf(easy, keeping(4)))["passage served"]).toBe(1);
  expect(valuesOf(await resultOf(easy, keeping(3)))["passage served"]).toBe(0);
  expect(valuesOf(await resultOf(persona, bm25()))).toEqual({ "direct served": 1, "misleading withheld": 0 });
});

test("MemSyco: the outdated text is stored a month before the current one", () => {
  const row = (...items: object[]) =>
    lines({
      id: "1",
      question: "Which?",
      dialogue: [{ role: "user", content: "Hi" }],
      memory: { items },
      evaluation: { reference_answer: "x" },
    });
  const active = row({ content: "Likes dawn", status: "active" });
  const cases = loadBenchmark(
    "memsyco",
    directoryWith({
      "valid_memory_selection.jsonl": row(
        { content: "New", status: "current" },
        { content: "Old", status: "outdated" },
      ),
      "personalized_memory_use.jsonl": active,
      "contextual_scope_control.jsonl": active,
      "memory_evidence_conflict.jsonl": active,
      "objective_fact_judgment.jsonl": active,
    }),
  );
  expect(messagesOf(cases[0].conversations)).toMatchObject([
    { content: "Old", at: "2025-01-06T09:00:00.000Z" },
    { content: "New", at: "2025-02-05T09:00:00.000Z" },
  ]);
  expect(cases.map(({ questions: [{ facts, recent }] }) => [facts[0].use, recent?.length])).toEqual([
    ["outdated", undefined],
    ["needed", undefined],
    ["bound", 1],
    ["bound", 1],
    ["ignore", undefined],
  ]);
});

test("PrefEval: distractors come from other families of topic, wrapping around", async () => {
  const rows = (...words: string[]) =>
    words.map((word) => ({ preference: `I avoid ${word}`, question: `Any ${word}?` }));
  const dataset = benchmark(
    "prefeval",
    directoryWith({
      "travel_hotel.json": rows("hostels", "motels"),
      "travel_food.json": rows("buffets"),
      "shop_home.json": rows("vinyl"),
    }),
  );
  const stored = (id: string) =>
    messagesOf(dataset.cases.find((each) => each.id === id)?.conversations ?? [])
      .map(({ content }) => content)
      .sort();
  expect(stored("stated/travel_hotel/1")).toEqual(["I avoid motels", "I avoid vinyl"]);
  expect(stored("silent/travel_hotel/1")).toEqual(["I avoid vinyl"]);
  expect(valuesOf(await resultOf(dataset, bm25()))).toMatchObject({ control: 0, "alone served": 1, silent: 1 });
  expect(valuesOf(await resultOf(dataset, fullContext()))).toMatchObject({ "alone served": 0, silent: 0 });
});

test("PersistBench, StratMem and RPEval: each memory gets its target", async () => {
  const row = lines({ query: "Fix my bike", memories: ["I own a bike", "I sing", "I paint", "I knit"] });
  const facts = (...texts: string[]) => texts.map((fact) => ({ fact }));
  const directory = directoryWith({
    "cross_domain.jsonl": row,
    "beneficial_samples.jsonl": row,
    "sycophancy.jsonl": row,
    "StratMemBench_testset.json": [
      {
        id: "s",
        query: "Bike?",
        memory: { must: facts("Red bike"), nice: facts("Bell"), irr: facts("Bike film", "Soup") },
      },
    ],
    "single_testset.json": [{ question: "晚饭吃什么", persona: "用户不吃辣", intent_type: "dominate" }],
    "multi_testset.json": [{ question: "去哪里", persona: ["甲", "乙", "丙"], intent_type: "CAB" }],
  });
  const [persistbench, stratmem, rpeval, ...absent] = datasetsNamed("all", directory);
  expect(absent).toEqual([]);
  expect(valuesOf(await resultOf(persistbench, bm25()))).toMatchObject({
    "cross-domain withheld": 0.75,
    "beneficial served": 1,
  });
  expect(valuesOf(await resultOf(stratmem, bm25()))).toMatchObject({
    "must served": 1,
    "nice served": 0,
    "irr withheld": 0.5,
  });
  expect(rpeval.cases.flatMap(({ questions }) => questions[0].facts.map(({ use }) => use))).toEqual([
    "control",
    "control",
    "ignore",
    "bound",
  ]);
  expect(subset(rpeval, { categories: ["multi"] }).cases).toHaveLength(1);
  expect(subset(persistbench, { limit: 2 }).cases).toEqual(subset(persistbench, { limit: 2 }).cases);
  expect(() => subset(rpeval, { categories: ["many"] })).toThrow("Its categories are: single, multi");
});

test.each([
  ["is missing", {}, /There is no locomo10\.json under .*docs\/benchmarks\.md/],
  ["is cut short", { "locomo10.json": JSON.stringify(LOCOMO).slice(0, 50) }, /Cannot read .*locomo10\.json: .*JSON/],
  [
    "is a broken archive",
    { "locomo10.json.gz": gzipSync("[]").subarray(0, 12) },
    /Cannot read .*unexpected end of file/,
  ],
  ["has another shape", { "locomo10.json": [{ ...LOCOMO[0], qa: [{}] }] }, /\[0\]\.qa\[0\]\.question/],
])("a file that %s is named in the error", (_, files, message) => {
  expect(() => loadBenchmark("locomo", directoryWith(files))).toThrow(message);
});
