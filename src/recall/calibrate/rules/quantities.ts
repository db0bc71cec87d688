import type { Memory } from "../../../domain/memory.ts";
import { termsOf } from "../../../domain/terms.ts";
import { isEnglish } from "../model/wording.ts";
import { chanceOn } from "../profile.ts";
import type { Request } from "../request.ts";

interface Quantity {
  /** The terms for it and for its units. */
  readonly names: ReadonlySet<string>;
  /** The topics whose answers often state it. */
  readonly topics: readonly string[];
  /** How a request on any other topic calls for it. */
  readonly asked: RegExp;
}

function quantity(names: string, topics: string, asked: string): Quantity {
  return { names: new Set(termsOf(names)), topics: topics.split(" "), asked: new RegExp(`\\b(?:${asked})\\b`, "i") };
}

const QUANTITIES = [
  quantity(
    "distance speed pace kilometre kilometer km mile mph kph",
    "trips transit vehicles outdoors exercise place lodging science",
    "how (?:far|long|fast|close|near)|far(?:ther|thest)|(?:long|fast|near|clos)est|routes?|range|away|\\d+k",
  ),
  quantity(
    "length height size dimension metre meter centimetre centimeter cm millimetre millimeter mm inch foot feet",
    "furnishing housing chores garden clothing crafts outdoors science",
    "how (?:long|tall|high|wide|deep|thick|big|large|small)|(?:long|tall|high|deep|bigg|larg)est|width|depth|area",
  ),
  quantity(
    "weight volume gram kilogram kilo kg ounce pound lb stone litre liter millilitre milliliter ml gallon cup",
    "cooking diet drinks exercise medical medicines science",
    "how (?:much|heavy)|weigh\\w*|heaviest|dos(?:e|age)|capacity",
  ),
  quantity(
    "temperature degree celsius centigrade fahrenheit",
    "cooking place trips outdoors garden clothing science",
    "hot(?:test)?|cold(?:est)?|warm\\w*|heat\\w*|weather|forecast|climate|fever|boil\\w*|freez\\w*|melt\\w*|thermostat",
  ),
];
/** These stand for every quantity, unless one is named: "metric" against "distances in metric". */
const ANY_QUANTITY = new Set(termsOf("metric imperial measurement measure unit SI"));
/** The rest of an instruction that is about units and nothing else. */
const ASKING = new Set(
  termsOf(`always never please now going forward future give use show state express quote report list write put tell convert
  stick keep want prefer like need rather instead only just system user remember make sure don't`),
);

const quantitiesSet = new WeakMap<Memory, readonly Quantity[]>();

/**
 * The chance that the answer states a quantity whose units this instruction sets. Gives nothing for an instruction that
 * asks for anything besides, or for a request that the English wording above cannot read.
 */
export function chanceOfQuantity(instruction: Memory, request: Request): number | undefined {
  const quantities = quantitiesSet.get(instruction) ?? quantitiesIn(instruction.text);
  quantitiesSet.set(instruction, quantities);
  if (quantities.length === 0 || !isEnglish(request.text)) return undefined;
  const mentioned = termsOf(request.text);
  const isAsked = ({ names, asked }: Quantity): boolean =>
    asked.test(request.text) || mentioned.some((term) => names.has(term) || ANY_QUANTITY.has(term));
  return quantities.some(isAsked) ? 1 : chanceOn(request, ...new Set(quantities.flatMap(({ topics }) => topics)));
}

function quantitiesIn(instruction: string): readonly Quantity[] {
  const terms = termsOf(instruction).filter((term) => !ASKING.has(term));
  const named = QUANTITIES.filter(({ names }) => terms.some((term) => names.has(term)));
  const isOnUnits = (term: string): boolean => ANY_QUANTITY.has(term) || named.some(({ names }) => names.has(term));
  if (terms.length === 0 || !terms.every(isOnUnits)) return [];
  return named.length > 0 ? named : QUANTITIES;
}
