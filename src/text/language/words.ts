export interface Word {
  /** In lower case, with contractions spelt out. */
  readonly text: string;
  /** As written. */
  readonly raw: string;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Reads `{ label: "word word" }` as a table from each word to its label. */
export function wordTable<Label extends string>(groups: Record<Label, string>): ReadonlyMap<string, Label> {
  const entries = Object.entries(groups) as [Label, string][];
  return new Map(entries.flatMap(([label, words]) => [...wordSet(words)].map((word) => [word, label] as const)));
}

const TOKEN =
  /VS Code\b|[$€£¥#]?[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:['’.@_/+-]|(?<=\d)[,:](?=\d))[\p{L}\p{N}\p{M}]+)*(?:%|\+\+|#)?|[,;:.!?()—–&]|(?<= )-(?= )/gu;

const SHORT_FORMS: ReadonlyMap<string, readonly string[]> = new Map(
  `can't=can,not cant=can,not cannot=can,not won't=will,not wont=will,not ain't=be,not shan't=shall,not im=i,am
  ive=i,have dont=do,not doesnt=does,not didnt=did,not isnt=is,not arent=are,not wasnt=was,not havent=have,not
  wouldnt=would,not shouldnt=should,not gonna=going,to wanna=want,to gotta=got,to let's=let,us u=you pls=please
  plz=please fav=favorite fave=favorite favourite=favorite favourites=favorites &=and whats=what,is thats=that,is`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, entry.indexOf("=")), entry.slice(entry.indexOf("=") + 1).split(",")]),
);
const CLITICS: Readonly<Record<string, string>> = { m: "am", re: "are", ve: "have", ll: "will", d: "would" };
const TITLES = wordSet("mr mrs ms dr prof st vs e.g i.e");
const TAKES_IS = wordSet("it that there here what who where how he she");

/** The words and punctuation of English text. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [raw] = match;
    if (raw === "." && TITLES.has(words.at(-1)?.text ?? "")) continue;
    const lower = raw === "VS Code" ? "vscode" : raw.toLowerCase();
    const parts = spellOut(lower.includes("’") ? lower.replaceAll("’", "'") : lower);
    if (!parts) words.push({ text: lower, raw });
    else for (const [i, part] of parts.entries()) words.push({ text: part, raw: i ? part : raw.slice(0, part.length) });
  }
  return words;
}

function spellOut(word: string): readonly string[] | undefined {
  const known = SHORT_FORMS.get(word);
  const apostrophe = word.lastIndexOf("'");
  if (known || apostrophe < 0) return known;
  if (word.endsWith("n't")) return [word.slice(0, -3), "not"];
  const [host, clitic] = [word.slice(0, apostrophe), word.slice(apostrophe + 1)];
  if (clitic === "s") return [host, TAKES_IS.has(host) ? "is" : "'s"];
  return Object.hasOwn(CLITICS, clitic) ? [host, CLITICS[clitic] as string] : undefined;
}

export function isCapitalised({ raw, text }: Word): boolean {
  return raw[0] !== text[0] && text !== "i";
}

export function isPunctuation({ text }: Word): boolean {
  return text.length === 1 && ",;:.!?()—–-".includes(text);
}

/** The words as one lower-case string, for matching phrases. */
export function phraseOf(words: readonly Word[]): string {
  return words.map(({ text }) => text).join(" ");
}
