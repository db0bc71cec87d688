import { isDeepStrictEqual } from "node:util";
import { MemvouchError } from "../domain/errors.ts";
import { isJsonObject, type Json } from "../domain/message.ts";

type Value = Json | undefined;
type Test = (value: Value) => boolean;

/** A list matches a value that it holds, so `{ tags: "work" }` finds `{ tags: ["work", "urgent"] }`. */
function equals(value: Value, wanted: Json): boolean {
  return isDeepStrictEqual(value, wanted) || (Array.isArray(value) && value.includes(wanted));
}

function ordered(holds: (value: number | string, bound: number | string) => boolean): (bound: Json) => Test {
  return (bound) => {
    if (typeof bound !== "number" && typeof bound !== "string")
      throw badFilter("$gt, $gte, $lt and $lte take a number or text");
    return (value) => typeof value === typeof bound && holds(value as typeof bound, bound);
  };
}

function listOf(operand: Json): readonly Json[] {
  if (!Array.isArray(operand)) throw badFilter("$in, $nin, $and and $or take a list");
  return operand;
}

function oneOf(operand: Json): Test {
  const options = listOf(operand);
  return (value) => options.some((option) => equals(value, option));
}

function not(test: Test): Test {
  return (value) => !test(value);
}

function every(tests: readonly Test[]): Test {
  return (value) => tests.every((test) => test(value));
}

const OPERATORS = new Map<string, (operand: Json) => Test>([
  ["$eq", (wanted) => (value) => equals(value, wanted)],
  ["$ne", (unwanted) => (value) => !equals(value, unwanted)],
  ["$gt", ordered((value, bound) => value > bound)],
  ["$gte", ordered((value, bound) => value >= bound)],
  ["$lt", ordered((value, bound) => value < bound)],
  ["$lte", ordered((value, bound) => value <= bound)],
  ["$in", oneOf],
  ["$nin", (operand) => not(oneOf(operand))],
  ["$exists", (expected) => (value) => (value !== undefined) === Boolean(expected)],
  ["$not", (filter) => not(compileMetadataFilter(filter))],
  ["$and", (filters) => every(listOf(filters).map(compileMetadataFilter))],
  ["$or", (filters) => not(every(listOf(filters).map(compileMetadataFilter).map(not)))],
]);

function badFilter(problem: string): MemvouchError {
  return new MemvouchError("INVALID_INPUT", `metadata filter: ${problem}.`);
}

/** A filter has the shape of the metadata that it matches, with operators wherever a value could stand. */
export function compileMetadataFilter(filter: Json): Test {
  if (!isJsonObject(filter)) return (value) => equals(value, filter);
  return every(
    Object.entries(filter).map(([key, operand]): Test => {
      if (key.startsWith("$")) {
        const operator = OPERATORS.get(key);
        if (!operator) throw badFilter(`${key} is not an operator. Use one of ${[...OPERATORS.keys()].join(", ")}`);
        return operator(operand);
      }
      const test = compileMetadataFilter(operand);
      return (value) => test(isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined);
    }),
  );
}
