import { randomBytes } from "node:crypto";
import { filledTextSchema, instantOf, parseInput } from "../../domain/input.ts";
import { toIso } from "../../domain/time.ts";
import { MemvouchError, type Metadata, type ScopedMemory } from "../../index.ts";
import { basisOf, checker, type Witness } from "./evidence.ts";
import { type ImageOptions, type Images, images } from "./images.ts";
import {
  type Instance,
  instancesOf,
  type ObjectObservation,
  type ObservationInput,
  observationSchema,
} from "./instance.ts";
import { cuesOf, readReference } from "./reference.ts";
import { type Associations, descriptorsOf, type Resolution, rank, resolutionOf } from "./resolve.ts";

const COLLECTION = "memvouch/objects";
const MOST_ASSOCIATED = 5;
/** Cosines between images. */
const LOOKS = { least: 0.3, score: 0.6, lead: 0.05 };

/** Particular things in the user's world. Each fact about one rests on a message, and is erased with it. */
export interface Objects {
  add(description: ObservationInput & { name: string }, witness: Witness): Promise<Instance>;
  /** Records a change or a sighting. */
  observe(id: string, observation: ObservationInput, witness: Witness): Promise<Instance>;
  list(): Promise<Instance[]>;
  /** Which thing a request such as "bring my usual mug" means, or which thing an image shows. */
  resolve(request: string | Uint8Array): Promise<Resolution>;
  readonly images: Images;
}

export function objects(scope: ScopedMemory, options: ImageOptions = {}): Objects {
  const { access = {} } = options;
  const pictures = images(scope, options);

  async function list(only?: string): Promise<Instance[]> {
    const standing = checker(scope, access);
    const observations: ObjectObservation[] = [];
    for (const { value } of (await scope.notes.list(COLLECTION)).items) {
      const observation = value as ObjectObservation;
      if (observation.object !== (only ?? observation.object)) continue;
      if (await standing(observation.basis)) observations.push(observation);
    }
    return instancesOf(observations);
  }

  async function find(id: string): Promise<Instance> {
    const [instance] = await list(String(id));
    if (instance) return instance;
    throw new MemvouchError("NOT_FOUND", `No object ${JSON.stringify(id)} can be read. List them for their ids.`);
  }

  async function save(object: string, input: ObservationInput, witness: Witness): Promise<Instance> {
    const { at, ...observation } = parseInput(observationSchema, input, "observation");
    const isPersonal = observation.owner !== undefined || observation.meaning !== undefined;
    if (isPersonal && "role" in Object(witness)) refuseUnlessUsers(Object(witness).role === "user");
    const basis = await basisOf(scope, witness);
    if (isPersonal) {
      const memories = (await checker(scope, access)(basis)) ?? [];
      refuseUnlessUsers(basis.role === "user" && memories.some(({ trust }) => trust === "user"));
    }
    const value = { ...observation, at: at && toIso(instantOf(at) as number), object, basis } as Metadata;
    await scope.notes.set({ collection: COLLECTION, key: randomId(), value, cites: [basis.evidence] });
    return find(object);
  }

  /** Looks up, in what the user has said, the words of a request that no object has. */
  async function associationsOf(request: string, all: readonly Instance[]): Promise<Associations> {
    const known = new Set(all.flatMap((instance) => [...descriptorsOf(instance, all).keys()]));
    const unknown = [...readReference(request).wanted].filter((cue) => !known.has(cue)).slice(0, MOST_ASSOCIATED);
    const associations = new Map<string, Set<string>>();
    for (const cue of unknown) {
      const word = request.split(/\s+/).find((each) => cuesOf(each).includes(cue)) ?? cue;
      const { items } = await scope.search(word, {
        kinds: ["fact"],
        minTrust: "user",
        statuses: ["current"],
        ...access,
      });
      const sentences = items.flatMap(({ text }) => text.split(/[.!?]\s/)).map(cuesOf);
      // Only a short sentence, such as "Ines is my sister", makes two words stand for one another.
      associations.set(cue, new Set(sentences.filter((cues) => cues.includes(cue) && cues.length <= 3).flat()));
    }
    return associations;
  }

  async function byLooks(image: Uint8Array, all: readonly Instance[]): Promise<Resolution> {
    const alike = (await pictures.search(image, 50)).filter(({ score }) => score >= LOOKS.least);
    const ranked = all.flatMap((instance) => {
      const best = alike.find(({ evidence }) => instance.evidence.includes(evidence));
      return best ? { ...instance, score: best.score, because: [`image: ${best.id}`] } : [];
    });
    return resolutionOf(ranked, LOOKS);
  }

  return {
    images: pictures,
    list: () => list(),
    async add(description, witness) {
      parseInput(observationSchema.required({ name: true }), description, "description");
      return save(randomId(), description, witness);
    },
    observe: async (id, observation, witness) => save((await find(id)).id, observation, witness),
    async resolve(request) {
      const all = await list();
      if (request instanceof Uint8Array) return byLooks(request, all);
      const text = parseInput(filledTextSchema(2000), request, "request");
      return rank(readReference(text), all, await associationsOf(text, all));
    },
  };
}

function refuseUnlessUsers(isUsers: boolean): void {
  if (isUsers) return;
  throw new MemvouchError(
    "FORBIDDEN",
    "Only the user's own words can say whose a thing is or what it means to them. Cite their message.",
  );
}

function randomId(): string {
  return randomBytes(6).toString("hex");
}
