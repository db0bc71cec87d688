import { agreementWith, estimatedCosine, signsOf, signWords } from "../../indexing/sign-codes.ts";
import { groupBy } from "../../util/group-by.ts";
import { type Embedding, quantize } from "../../vectors/embedding.ts";
import { top } from "../../vectors/top.ts";
import { centred, innerProduct, meanDirection, toDirection } from "../../vectors/vector.ts";
import { type Areas, areasOf, chancesOfAreas } from "./areas.ts";
import { type Bearing, bearingOf, NEAREST, nearExamples } from "./near.ts";

/** The bearing examples as vectors, from which what all statements or all requests share is taken out. */
export interface Bank {
  readonly centres: Readonly<Record<"statement" | "request", Float32Array>>;
  /** A byte for each dimension. */
  readonly statements: Int8Array;
  /** A bit for each dimension. Many requests are consulted at once, so their errors cancel. */
  readonly requests: Int32Array;
  /** For each request, the position of its statement. */
  readonly owners: Uint32Array;
  readonly areas: Areas;
}

export interface Likeness extends Bearing {
  /** The cosine of the memory and the request themselves. */
  readonly direct: number;
}

export interface NearVectors {
  /** Where the statements lie that bear on requests like this one. */
  readonly expected: Float32Array;
  likenessOf(statement: Embedding): Likeness;
  /** The chance that a statement lies in the same area as one of the near examples. */
  sharesArea(statement: Embedding): number;
}

/** How many requests are shortlisted by the agreement of their bits for each one that is wanted. */
const SHORTLIST = 3;

const areaChances = new WeakMap<Embedding, number[]>();

export function bankOf(
  statements: readonly Embedding[],
  requests: readonly Embedding[],
  owners: readonly number[],
  files: readonly string[],
): Bank {
  const centres = { statement: meanDirection(statements), request: meanDirection(requests) };
  const rows = new Int8Array(statements.length * centres.statement.length);
  // The statements of one file share a voice, which would draw every memory in that voice to all of them.
  for (const members of groupBy(statements.keys(), (at) => files[at]).values()) {
    const voice = meanDirection(members.map((at) => statements[at] as Embedding));
    for (const at of members) rows.set(quantize(centred(statements[at] as Embedding, voice)), at * voice.length);
  }
  const signs = Int32Array.from(requests.flatMap((vector) => [...signsOf(vector, centres.request)]));
  const asked = Array.from(groupBy(requests.keys(), (at) => owners[at]).values(), (some) =>
    centred(quantize(meanDirection(some.map((at) => requests[at] as Embedding))), centres.request),
  );
  const areas = areasOf(
    statements.map((statement) => centred(statement, centres.statement)),
    asked,
  );
  return { centres, statements: rows, requests: signs, owners: Uint32Array.from(owners), areas };
}

/** Finds the examples whose requests mean much the same as this one. */
export function nearByVector(bank: Bank, embedding: Embedding): NearVectors {
  const request = centred(embedding, bank.centres.request);
  const codes = { numbers: bank.requests, width: signWords(request), length: bank.owners.length };
  const found = top(agreementWith(request, bank.centres.request, codes), SHORTLIST * NEAREST, () => true)
    .map((at) => ({ example: bank.owners[at] as number, likeness: estimatedCosine(request, codes, at) }))
    .sort((a, b) => b.likeness - a.likeness);
  const near = nearExamples(found.slice(0, NEAREST));
  const rowOf = (at: number): Embedding => bank.statements.subarray(at * request.length, (at + 1) * request.length);
  const statements = near.map(({ example }) => toDirection(rowOf(example)));
  const expected = new Float32Array(request.length);
  for (const [at, { share }] of near.entries()) {
    const statement = statements[at] as Float32Array;
    for (let i = 0; i < expected.length; i++) expected[i] = (expected[i] as number) + share * (statement[i] as number);
  }
  return {
    expected,
    sharesArea(vector): number {
      const chances = areaChances.get(vector) ?? chancesOfAreas(bank.areas, centred(vector, bank.centres.statement));
      areaChances.set(vector, chances);
      return near.reduce(
        (sum, { example, share }) => sum + share * (chances[bank.areas.ofExample[example] as number] as number),
        0,
      );
    },
    likenessOf(vector): Likeness {
      const memory = centred(vector, bank.centres.statement);
      return {
        direct: innerProduct(request, memory),
        ...bearingOf(near, (at) => innerProduct(statements[at] as Float32Array, memory)),
      };
    },
  };
}
