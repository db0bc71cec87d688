import { z } from "zod";
import { MemvouchError } from "../domain/errors.ts";
import { messageSchema, nameSchema } from "../domain/input.ts";
import { LIMITS } from "../domain/limits.ts";
import { type ForgetTarget, forgetSchema } from "../engine/erase/forget.ts";
import { notFound } from "../engine/read/find.ts";
import { getOptionsSchema } from "../engine/read/get.ts";
import { listOptionsSchema } from "../engine/read/list.ts";
import { profileOptionsSchema, recapOptionsSchema } from "../engine/read/overview.ts";
import { recallOptionsSchema } from "../engine/read/recall.ts";
import { querySchema } from "../engine/read/request.ts";
import { searchOptionsSchema } from "../engine/read/search.ts";
import { correctOptionsSchema } from "../engine/write/correct.ts";
import { editionSchema } from "../engine/write/edition.ts";
import { proposalSchema } from "../engine/write/propose.ts";
import { reassignmentSchema } from "../engine/write/reassign.ts";
import { apiMessagesSchema, contentSchema, rememberOptionsSchema } from "../engine/write/remember.ts";
import { onSubject } from "./operation.ts";

export const id = nameSchema.describe("The memory's id");
const request = querySchema.describe("The request that the agent is about to answer");

export const memoryOperations = {
  remember: onSubject({
    summary: "Store a message, and say what was promoted, held and rejected",
    effect: "write",
    positional: ["content"],
    input: z.strictObject({
      content: contentSchema.optional().describe("One message"),
      ...messageSchema.pick({ role: true, name: true, at: true, ref: true, key: true }).partial().shape,
      messages: apiMessagesSchema
        .optional()
        .describe(
          "Several messages, in place of content. The content of each may also be a chat API's list of parts, or a tool's data",
        ),
      ...rememberOptionsSchema.shape,
    }),
    run({ scope }, { content, role, name, at, ref, key, messages, ...labels }) {
      if (messages && [content, role, name, at, ref, key].every((field) => field === undefined))
        return scope.remember(messages, labels);
      if (!messages && content !== undefined)
        return scope.remember({ role: role ?? "user", content, name, at, ref, key }, labels);
      throw new MemvouchError(
        "INVALID_INPUT",
        "Give either messages, or content with its role, name, at, ref and key.",
      );
    },
  }),
  recall: onSubject({
    summary: "Give the memories that belong in a prompt for a request",
    effect: "read",
    positional: ["query"],
    input: z.strictObject({ query: request, ...recallOptionsSchema.shape }),
    run: ({ scope }, { query, ...options }) => scope.recall(query, options),
  }),
  search: onSubject({
    summary: "Look memories up, best match first",
    effect: "read",
    positional: ["query"],
    input: z.strictObject({ query: querySchema.describe("What to look for"), ...searchOptionsSchema.shape }),
    run: ({ scope }, { query, ...options }) => scope.search(query, options),
  }),
  explain: onSubject({
    summary: "Recall, and show every score and every reason for a drop",
    effect: "read",
    positional: ["query"],
    input: z.strictObject({ query: request, ...recallOptionsSchema.shape }),
    run: ({ scope }, { query, ...options }) => scope.explain(query, options),
  }),
  profile: onSubject({
    summary: "Give what holds now about the subject, rules and limits first",
    effect: "read",
    input: profileOptionsSchema,
    run: ({ scope }, options) => scope.profile(options),
  }),
  recap: onSubject({
    summary: "Give what was said in the last conversation, a named one, or a period",
    effect: "read",
    input: recapOptionsSchema,
    run: ({ scope }, options) => scope.recap(options),
  }),
  pin: onSubject({
    summary: "Have a memory served with every request, until it is replaced",
    effect: "write",
    positional: ["id"],
    input: z.strictObject({ id, ...getOptionsSchema.shape }),
    run: ({ scope }, { id, ...options }) => scope.pin(id, options),
  }),
  unpin: onSubject({
    summary: "Have a pinned memory served only where it bears on the request",
    effect: "write",
    positional: ["id"],
    input: z.strictObject({ id, ...getOptionsSchema.shape }),
    run: ({ scope }, { id, ...options }) => scope.unpin(id, options),
  }),
  list: onSubject({
    summary: "List memories, the latest first",
    effect: "read",
    input: listOptionsSchema,
    run: ({ scope }, options) => scope.list(options),
  }),
  get: onSubject({
    summary: "Show a memory with its evidence and the gate's decision",
    effect: "read",
    positional: ["id"],
    input: z.strictObject({ id, ...getOptionsSchema.shape }),
    async run({ scope }, { id, ...options }) {
      const memory = await scope.get(id, options);
      if (!memory) throw notFound("memory", id);
      return memory;
    },
  }),
  history: onSubject({
    summary: "Show every version of a memory",
    effect: "read",
    positional: ["id"],
    input: z.strictObject({ id, ...getOptionsSchema.shape }),
    run: ({ scope }, { id, ...options }) => scope.history(id, options),
  }),
  correct: onSubject({
    summary: "Replace a memory with new evidence, and keep the old in its history",
    effect: "write",
    positional: ["id", "text"],
    input: z.strictObject({ id, text: contentSchema.describe("What is right"), ...correctOptionsSchema.shape }),
    run: ({ scope }, { id, text, ...options }) => scope.correct(id, text, options),
  }),
  propose: onSubject({
    summary: "Put memories that a model wrote before the gate, with the evidence that they cite",
    effect: "write",
    input: z.strictObject({
      proposals: z
        .array(proposalSchema)
        .max(LIMITS.messagesPerCall)
        .describe("Each with its text, proposer and citations"),
    }),
    run: ({ scope }, { proposals }) => scope.propose(proposals),
  }),
  extract: onSubject({
    summary: "Have the language model read the messages that it has not read yet",
    effect: "write",
    input: z.strictObject({}),
    run: ({ scope }) => scope.extract(),
  }),
  supersede: onSubject({
    summary: "Say which passages a document has now, and supersede its others",
    effect: "write",
    input: editionSchema,
    run: ({ scope }, edition) => scope.supersede(edition),
  }),
  reassign: onSubject({
    summary: "Mend a wrong choice of which named speaker is the user",
    effect: "write",
    input: reassignmentSchema,
    run: ({ scope }, refs) => scope.reassign(refs),
  }),
  forget: onSubject({
    summary: "Erase content and all that derives from it, for good",
    effect: "destroy",
    input: forgetSchema,
    run: ({ scope }, target) => scope.forget(target as ForgetTarget),
  }),
};
