import { parse as parseCsv } from "csv-parse/sync";
import { z } from "zod";
import { DAY } from "../../domain/time.ts";
import { groupBy } from "../../util/group-by.ts";
import { type Case, type Conversation, type Fact, isWanted, type Use } from "../case.ts";
import type { Dataset } from "../dataset.ts";
import { type Figure, only, perFact, wasServed } from "../score/figures.ts";
import { MessageSchema, Text, Time } from "./case-format.ts";
import { check } from "./files.ts";
import { dayAfter, spacedCase } from "./loose.ts";

// Three short formats for cases: changes, bearing and stories. docs/lab.md describes them.

type Contents = Pick<Dataset, "cases" | "figures">;

const Change = z.tuple([z.enum(["changed", "kept"]), Text, Text, Text]);
const Positions = z.array(z.int().min(0)).default([]);
const Person = z.object({
  group: Text.default("general"),
  said: z.array(Text).min(1),
  asks: z.array(z.object({ q: Text, must: Positions, may: Positions })).min(1),
});
const Refs = z.array(Text).default([]);
const Story = z.object({
  name: Text,
  messages: z.array(z.looseObject({ at: Time, ref: Text, session: Text.default("s1") })).min(1),
  asks: z.array(z.object({ query: Text, must: Refs, mustNot: Refs })).min(1),
});

const NEEDED = perFact("needed", isWanted, wasServed);
const RIGHT: Figure = {
  name: "right",
  scores: ({ findings }) => [
    findings.every((finding) => (isWanted(finding) ? wasServed(finding) : !finding.servedAsCurrent)),
  ],
};

/** The figure for each category, where there are several. */
function byCategory(cases: readonly Case[], figure: Figure): Figure[] {
  const categories = new Set(cases.flatMap(({ questions }) => questions.map(({ category }) => category)));
  return categories.size > 1 ? Array.from(categories, (name) => only([name], `${name} ${figure.name}`, figure)) : [];
}

/** Pairs of statements, of which the later changes the earlier or leaves it standing. */
export function changes(text: string): Contents {
  const rows = parseCsv(text, {
    delimiter: "\t",
    quote: false,
    skip_empty_lines: true,
    relax_column_count: true,
    trim: true,
  });
  const cases = check(rows, z.array(Change).min(1)).map(([label, category, earlier, later], at) => {
    const facts = [{ text: earlier, use: label === "changed" ? ("outdated" as const) : ("needed" as const) }];
    return spacedCase(`${at + 1}`, [earlier, later], 150 * DAY, [{ id: `${at + 1}`, text: earlier, category, facts }]);
  });
  const noticed = perFact(
    "noticed",
    (finding) => !isWanted(finding),
    (finding) => finding.storedAsDoubtful,
  );
  const kept = perFact("kept", isWanted, (finding) => finding.storedAsCurrent);
  return { cases, figures: () => [noticed, kept, ...byCategory(cases, noticed)] };
}

/** What people said, and which of it each of their requests needs. */
export function bearing(people: unknown): Contents {
  const cases = check(people, z.array(Person)).map(({ group: category, said, asks }, at) => {
    const questions = asks.map(({ q, must, may }, position) => {
      const id = `${at + 1}/${position + 1}`;
      const stray = [...must, ...may].find((index) => index >= said.length);
      if (stray !== undefined)
        throw new Error(`request ${id} names statement ${stray}, but they count from 0 to ${said.length - 1}`);
      const facts = said.flatMap((text, index): Omit<Fact, "ref">[] =>
        must.includes(index) ? [{ text, use: "needed" }] : may.includes(index) ? [] : [{ text, use: "ignore" }],
      );
      return { id, text: q, category, facts };
    });
    return spacedCase(`${at + 1}`, said, DAY, questions);
  });
  const withheld = perFact(
    "withheld",
    (finding) => !isWanted(finding),
    (finding) => !wasServed(finding),
  );
  return { cases, figures: () => [NEEDED, withheld, ...byCategory(cases, NEEDED)] };
}

/** Whole histories, with the messages that each request needs and those that are out of date. */
export function stories(written: unknown): Contents {
  const cases = check(written, z.array(Story).min(1)).map(({ name, messages, asks }): Case => {
    const conversations = Array.from(
      groupBy(messages, ({ session }) => session),
      ([id, said]): Conversation => {
        return {
          id,
          messages: said.map(({ session: _session, at, ref, ...message }) => ({
            ...check(message, MessageSchema),
            at,
            ref,
          })),
        };
      },
    );
    const factOf = (ref: string, use: Use): Fact => {
      const message = conversations.flatMap((one) => one.messages).find((other) => other.ref === ref);
      if (!message) throw new Error(`no message of ${name} has the ref "${ref}"`);
      return { text: message.content, ref, use };
    };
    const questions = asks.map(({ query, must, mustNot }, at) => ({
      id: `${name}/${at + 1}`,
      text: query,
      category: name,
      now: dayAfter(conversations),
      facts: [...must.map((ref) => factOf(ref, "needed")), ...mustNot.map((ref) => factOf(ref, "outdated"))],
    }));
    return { id: name, conversations, questions };
  });
  const lines: Figure = { name: "at most nine lines", scores: ({ served }) => [served.items.length <= 9] };
  return { cases, figures: () => [RIGHT, NEEDED, lines, ...byCategory(cases, RIGHT)] };
}
