import { isFunctionWord } from "../text/language/grammar.ts";
import { isCommonWord } from "../text/language/names.ts";

const MOST_ENTITIES = 12;

const CAPITALISED = String.raw`\p{Lu}[\p{L}\p{M}\d]*(?:[-.&]\p{Lu}[\p{L}\d]*)*`;
const ENTITY = new RegExp(
  [
    String.raw`["“《「](\p{Lu}[^"“”\n]{1,58}[^"“”\n.,!? ]|(?<=[《「])[^》」\n]{1,30})["”》」]`,
    // Mail addresses, file names, versions and codes such as INV-2041.
    String.raw`(?<![\p{L}\d])(?:([\w+-]{1,40}(?:\.[\w-]{1,40}){0,4}@[\w-]{1,40}(?:\.\w{1,20}){1,4}|[A-Za-z]{1,20}[-_]?\d[\w-]{0,40}(?:\.\d+){0,3}|[a-z]{1,20}(?:[A-Z_]\w{1,40}|\.[a-z]{2,4}\b))`,
    `(${CAPITALISED}(?: (?:(?:of|de|da|van|von) )?${CAPITALISED}(?![\\p{L}\\d]|[-_]\\d)){0,4}))`,
  ].join("|"),
  "gu",
);
const CALENDAR_WORD =
  /^(?:I|OK|AM|PM|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|January|February|March|April|May|June|July|August|September|October|November|December)$/;
const OPENS_SENTENCE = /(?:^|[.!?:\n*#•"“(-]) *$/;
const VERB_FOLLOWS =
  /^(?:['’]s\b| (?:is|was|has|had|and I|will|can|does|left|got|went|came|took|made|met|sent|said|told|wrote|bought|ran|won|now|also|no longer|just|never|always|\w{2,}ed|\w{2,}[^s\W]s)\b)/;

/** Names and identifiers, as written. */
export function entitiesIn(text: string): string[] {
  const entities = new Set<string>();
  ENTITY.lastIndex = 0;
  for (let match = ENTITY.exec(text); match; match = ENTITY.exec(text)) {
    const { 1: title, 2: code, 3: name } = match;
    const entity = title ?? code ?? nameIn(name ?? "", text, match.index);
    if (entity) entities.add(entity);
    if (entities.size === MOST_ENTITIES) break;
  }
  return [...entities];
}

function nameIn(run: string, text: string, at: number): string {
  const words = run.split(" ");
  const [first = ""] = words;
  if (OPENS_SENTENCE.test(text.slice(Math.max(0, at - 3), at))) {
    const lower = first.toLowerCase();
    const unlikeWord = /^.+\p{Lu}/u.test(first) && !isFunctionWord(lower);
    const likeName = words.length > 1 || VERB_FOLLOWS.test(text.slice(at + run.length, at + run.length + 20));
    if (!unlikeWord && (isCommonWord(lower) || !likeName)) words.shift();
  }
  const kept = words.filter((word) => !CALENDAR_WORD.test(word));
  return kept.length === 0 || /^\p{Ll}/u.test(kept[0] ?? "")
    ? ""
    : kept.length === words.length
      ? kept.join(" ")
      : (kept[0] ?? "");
}
