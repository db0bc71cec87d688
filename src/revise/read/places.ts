import { conceptsOf } from "./vocabulary.ts";

const STATES = `Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Hawaii,Idaho,Illinois,Indiana,Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,Massachusetts,Michigan,Minnesota,Mississippi,Missouri,Montana,Nebraska,Nevada,New Hampshire,New Jersey,New Mexico,North Carolina,North Dakota,Ohio,Oklahoma,Oregon,Pennsylvania,South Carolina,South Dakota,Tennessee,Texas,Utah,Vermont,Virginia,Wisconsin,Wyoming,Ontario,Quebec,Alberta,British Columbia,England,Scotland,Wales,Bavaria,Catalonia,Queensland`;
const CONTINENTS = "Europe,Asia,Africa,South America,North America,Scandinavia";

let regions: Map<string, number> | undefined;

/** 0 for a town, and more for a state, a country and a continent. Places of different sizes may lie in one another. */
export function sizeOfPlace(terms: readonly string[]): number {
  regions ??= new Map(
    [STATES.split(","), [...countries(), "USA", "UK", "America", "Britain", "Holland"], CONTINENTS.split(",")].flatMap(
      (names, i) => names.map((name) => [conceptsOf(name).join(" "), i + 1] as const),
    ),
  );
  return regions.get(terms.join(" ")) ?? 0;
}

function countries(): string[] {
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  return letters.flatMap((first) => letters.flatMap((second) => names.of(first + second) ?? []));
}

/** The parts of large cities that people give as their home in place of the city. */
const DISTRICTS = Object.entries({
  London:
    "Hackney,Camden,Islington,Brixton,Peckham,Shoreditch,Clapham,Chelsea,Kensington,Greenwich,Wimbledon,Fulham,Ealing,Croydon,Battersea,Walthamstow,Notting Hill,Soho",
  "New York":
    "Manhattan,Brooklyn,Queens,Bronx,Staten Island,Harlem,Williamsburg,Astoria,Bushwick,Park Slope,Chelsea,Soho",
  Brooklyn: "Williamsburg,Bushwick,Park Slope,Greenpoint",
  "Los Angeles": "Hollywood,Silver Lake,Echo Park,Koreatown,Venice Beach",
  "San Francisco": "Mission,Castro,SoMa,Noe Valley",
  Chicago: "Wicker Park,Lincoln Park,Logan Square,Hyde Park",
  Berlin: "Kreuzberg,Neukölln,Mitte,Prenzlauer Berg,Friedrichshain,Charlottenburg,Schöneberg",
  Paris: "Montmartre,Marais,Belleville,Montparnasse",
  Lisbon: "Alfama,Belém,Graça,Chiado",
  Barcelona: "Gràcia,Eixample,Poblenou",
  Rome: "Trastevere,Testaccio",
  Amsterdam: "Jordaan,De Pijp",
  Tokyo: "Shibuya,Shinjuku,Setagaya,Meguro",
  Sydney: "Bondi,Newtown,Surry Hills",
  Mumbai: "Bandra,Andheri",
});

let districts: Set<string> | undefined;

/** Whether one of two places is a known district of the other. */
export function areNested(a: readonly string[], b: readonly string[]): boolean {
  const keyOf = (name: string): string => conceptsOf(name).join(" ");
  districts ??= new Set(
    DISTRICTS.flatMap(([city, parts]) => parts.split(",").map((part) => `${keyOf(part)},${keyOf(city)}`)),
  );
  const [first, second] = [a, b].map((terms) => terms.join(" ").replace(/^nyc$|^new york citi$/, "new york"));
  return districts.has(`${first},${second}`) || districts.has(`${second},${first}`);
}
