import type { LanguageModelMiddleware } from "ai";
import { z } from "zod";
import { MemvouchError, messageOf } from "../../domain/errors.ts";
import { nameSchema, parseInput } from "../../domain/input.ts";
import type {
  EvidenceReceipt,
  LedgerOptions,
  Message,
  ProfileOptions,
  RecallOptions,
  ScopedMemory,
} from "../../index.ts";
import { TOOL_NAMES } from "./tools.ts";
import {
  messagesOfParts,
  newsIn,
  type Params,
  type PromptRequest,
  type ReplyPart,
  requestOf,
  type SdkCall,
  type StreamPart,
  transcriptOf,
  withContext,
  withRefs,
} from "./transcript.ts";

export interface MemoryMiddlewareOptions {
  /** The conversation, by which it can be forgotten. */
  readonly session?: string;
  /** Passed to each recall. */
  readonly recall?: RecallOptions;
  /** Puts the subject's profile before what is recalled, in every prompt. It takes `true`, or the options of `profile`. */
  readonly profile?: boolean | ProfileOptions;
  /** False for a model that should read memory and leave no trace in it. */
  readonly remember?: boolean;
  /** Tools whose results are not stored. Name `memoryTools` here if you have renamed them. */
  readonly ignoreTools?: readonly string[];
  /** How long a chat waits for each call to memory. 5000 by default. */
  readonly timeoutMs?: number;
  /** Called when memory fails, while the chat goes on. By default it emits a process warning. */
  readonly onError?: (error: unknown) => void;
}

const scopeSchema = z.custom(
  (scope) => typeof (scope as ScopedMemory | undefined)?.recall === "function",
  "is not a subject's memory. Pass memory.scope({ subject })",
);
const optionsSchema = z
  .strictObject({
    session: nameSchema,
    recall: z.looseObject({}),
    profile: z.union([z.boolean(), z.looseObject({})]),
    remember: z.boolean(),
    ignoreTools: z.array(z.string()),
    timeoutMs: z.number().positive(),
    onError: z.function(),
  })
  .partial();

/** How long a request that has no final answer yet keeps its context. */
const OPEN_MS = 300_000;

interface Step {
  readonly params: Params;
  finish(reply: readonly ReplyPart[]): Promise<void>;
}

function warn(error: unknown): void {
  process.emitWarning(`The chat went on without memory: ${messageOf(error)}`, "MemvouchWarning");
}

/** Recalls before each request to the model, and remembers what is said. For `wrapLanguageModel` in ai 6 and 7. */
export function memoryMiddleware(scope: ScopedMemory, options: MemoryMiddlewareOptions = {}): LanguageModelMiddleware {
  parseInput(scopeSchema, scope, "scope");
  parseInput(optionsSchema, options, "options");
  const { session, remember = true, ignoreTools = [], timeoutMs = 5000, onError = warn } = options;
  const ignored = new Set<string | undefined>([...TOOL_NAMES, ...ignoreTools]);
  /** One recall serves all the steps of a request. A second would find the request itself, and spoil prompt caching. */
  const open = new Map<string, { context: string; at: number }>();

  /** After the timeout the chat stops waiting, and the work continues in the background. */
  async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const message = `Memory did not answer within ${timeoutMs} ms. Check the store, or raise timeoutMs.`;
      timer = setTimeout(() => reject(new MemvouchError("TIMED_OUT", message)), timeoutMs);
    });
    try {
      return await Promise.race([work(), late]);
    } catch (error) {
      onError(error);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  async function contextFor({ key, text, recent }: PromptRequest): Promise<string> {
    for (const [other, { at }] of open) if (Date.now() - at > OPEN_MS) open.delete(other);
    const known = open.get(key);
    if (known) return known.context;
    const { profile = false, recall } = options;
    // The profile is read as the same reader, or it could show what recall withholds.
    const reader = {
      actor: recall?.actor,
      intent: recall?.intent,
      purpose: recall?.purpose,
      sharedBy: recall?.sharedBy,
    };
    const parts = await Promise.all([
      profile ? attempt(() => scope.profile({ ...reader, ...(profile !== true && profile) })) : undefined,
      attempt(() => scope.recall(text, { recent, ...recall })),
    ]);
    const context = parts.flatMap((part) => part?.context || []).join("\n\n");
    open.set(key, { context, at: Date.now() });
    return context;
  }

  /**
   * Stores messages. Words already said today get new refs if the earlier copy was forgotten or other messages have
   * followed it.
   */
  async function store(said: readonly Message[], place: unknown, isRetry = false): Promise<void> {
    let messages = said.filter(({ origin }) => remember && !ignored.has(origin));
    await attempt(async () => {
      for (let time = 0; messages.length > 0; time++) {
        const { evidence } = await scope.remember(withRefs(messages, [session, place, time]), { session });
        const known = evidence.filter(({ status }, index) => status === "known" && messages[index]?.role === "user");
        const isChangeBack = !isRetry && (await isOvertaken(known.at(-1)));
        const isSaidAnew = evidence.map(
          (receipt) => receipt.status === "erased" || (isChangeBack && known.includes(receipt)),
        );
        messages = messages.filter((_, index) => isSaidAnew[index]);
      }
    });
  }

  /** Whether the user has said something else since a stored message. If not, the same request is being retried. */
  async function isOvertaken(stored: EvidenceReceipt | undefined): Promise<boolean> {
    if (!stored) return false;
    const wordsAt = async (where: LedgerOptions): Promise<string | undefined> =>
      (await scope.ledger({ ...where, limit: 1 })).items[0]?.message?.content;
    return (await wordsAt({ id: stored.id })) !== (await wordsAt({ roles: ["user"], session }));
  }

  async function begin(params: Params, model: SdkCall["model"]): Promise<Step> {
    const transcript = transcriptOf(params.prompt);
    const request = requestOf(transcript);
    const isRetry = request !== undefined && open.has(request.key);
    const context = request ? await contextFor(request) : "";
    const news = newsIn(params.prompt);
    const stored = store(news, transcript, isRetry);
    // The gate has to know what the model has read before the model can ask to save any of it.
    if (news.some(({ role }) => role === "tool")) await stored;
    return {
      params: { ...params, prompt: withContext(params.prompt, context, model) },
      async finish(reply) {
        if (request && !reply.some((part) => part.type === "tool-call" && !part.providerExecuted))
          open.delete(request.key);
        await stored;
        await store(messagesOfParts("assistant", reply), transcript);
      },
    };
  }

  return {
    specificationVersion: "v3",
    async wrapGenerate({ model, params }) {
      const step = await begin(params, model);
      const result = await model.doGenerate(step.params);
      await step.finish(result.content);
      return result;
    },
    async wrapStream({ model, params }) {
      const step = await begin(params, model);
      const result = await model.doStream(step.params);
      return { ...result, stream: result.stream.pipeThrough(listener(step)) };
    },
  };
}

/** Passes a stream through and gathers the reply. One that fails or is cut short is not remembered. */
function listener(step: Step): TransformStream<StreamPart, StreamPart> {
  const reply: ReplyPart[] = [];
  const texts = new Map<string, { type: "text"; text: string }>();
  let failed = false;
  return new TransformStream({
    async transform(part, controller) {
      if (part.type === "text-delta") {
        const text = texts.get(part.id) ?? { type: "text", text: "" };
        if (!texts.has(part.id)) reply.push(text);
        texts.set(part.id, text);
        text.text += part.delta;
      } else if (part.type === "text-end") texts.delete(part.id);
      else if (part.type === "tool-call" || (part.type === "tool-result" && !part.preliminary)) reply.push(part);
      else if (part.type === "error") failed = true;
      else if (part.type === "finish" && !failed) await step.finish(reply);
      controller.enqueue(part);
    },
  });
}
