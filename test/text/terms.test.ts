import { describe, expect, it } from "vitest";
import { fold, termsOf } from "../../src/text/terms/terms.ts";

const shares = (query: string, text: string) => termsOf(query).every((term) => termsOf(text).includes(term));

describe("fold", () => {
  it.each([
    ["Crème BRÛLÉE", "creme brulee"],
    ["Straße in Łódź", "strasse in lodz"],
    ["ＡＢＣ１２", "abc12"],
    ["İstanbul", "istanbul"],
    ["Οδός", "οδοσ"],
    ["Ёлка", "елка"],
  ])("folds %s", (text, folded) => expect(fold(text)).toBe(folded));

  it.each(["แข็ง", "हिंदी", "がっこう", "서울"])("keeps the marks that spell %s", (word) => {
    expect(fold(word)).toBe(word);
  });
});

describe("termsOf", () => {
  it("stems, and drops function words and clitics", () => {
    expect(termsOf("I've been painting Odile’s fences, haven't I?")).toEqual(["paint", "odil", "fenc"]);
  });

  it("gives an identifier's parts and the whole", () => {
    expect(termsOf("ticket INV-2041.")).toEqual(["ticket", "inv", "2041", "inv2041"]);
  });

  it.each([
    ["buying child", "The children bought it"],
    ["inv2041", "see INV-2041"],
    ["email wifi", "the e-mail about Wi-Fi"],
    ["1200", "it cost $1,200"],
    ["豆包", "我的猫叫豆包"],
    ["猫", "我的猫叫豆包"],
    ["ラーメン", "昨日ラーメンを食べた"],
    ["서울", "저는 서울에 살아요"],
    ["แมว", "ฉันเลี้ยงแมวสองตัว"],
    ["Казань", "Я живу в Казани"],
    ["ΑΘΗΝΑ", "Το κέντρο της Αθήνας"],
    ["iphone", "我的iPhone坏了"],
  ])("finds %s in %s", (query, text) => {
    expect(termsOf(query)).not.toEqual([]);
    expect(shares(query, text)).toBe(true);
  });

  it.each(["a", "a-", "猫", "แมว", "é"])("reads a long run of %s in bounded pieces", (piece) => {
    const terms = termsOf(piece.repeat(50_000));
    expect(terms.every((term) => term.length <= 1024)).toBe(true);
  });
});
