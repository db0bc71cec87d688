import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { encode as cl100k } from "gpt-tokenizer/encoding/cl100k_base";
import { encode as o200k } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { encoding } from "../../src/text/tokens/encoding.ts";

const AS_TEXT = { disallowedSpecial: new Set<string>() };
const PARTS = [
  ...[
    "I'm",
    "WE'LL",
    "camelCase",
    "naïve",
    "e\u0301",
    "12345",
    "3.14",
    "<|endoftext|>",
    "https://a.example/b/",
    "...",
    "“",
  ],
  ...["我的猫叫豆包", "Я живу в Казани", "สวัสดีครับ", "مرحبا", "नमस्ते", "👩‍👩‍👧", "\ud83d", "\0"],
  ...[" ", " ", "  ", "\n", "\r\n", "\t", "\u00a0", "\u0085"],
];

describe.each([
  ["o200k_base", o200k],
  ["cl100k_base", cl100k],
] as const)("%s", (name, reference) => {
  const encode = encoding(name);

  test("agrees with gpt-tokenizer on prose, code and tables", () => {
    for (const page of readdirSync("docs").filter((file) => file.endsWith(".md"))) {
      const text = readFileSync(`docs/${page}`, "utf8");
      expect(encode(text)).toEqual(reference(text, AS_TEXT));
    }
  });

  test("agrees with it on any mixture of scripts and spaces", () => {
    const part = fc.oneof(fc.constantFrom(...PARTS), fc.string({ maxLength: 6 }));
    fc.assert(
      fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
        expect(encode(parts.join(""))).toEqual(reference(parts.join(""), AS_TEXT));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test("counts a very long run without a break as a little more, at most", () => {
    const text = "豆包".repeat(2000);
    const excess = encode(text).length / reference(text).length;
    expect(excess).toBeGreaterThanOrEqual(1);
    expect(excess).toBeLessThan(1.01);
  });
});
