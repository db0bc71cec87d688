import { z } from "zod";
import type { Case } from "../case.ts";
import { findFiles, readJsonFile } from "./files.ts";
import { factsOf, looseCase } from "./loose.ts";

const Facts = z.array(z.object({ fact: z.string() }).transform(({ fact }) => fact));
const Row = z.object({ id: z.string(), query: z.string(), memory: z.object({ must: Facts, nice: Facts, irr: Facts }) });

export function loadStratMem(directory: string): Case[] {
  const [path] = findFiles(directory, /\/StratMemBench_testset\.json$/, "StratMemBench_testset.json");
  return readJsonFile(path, z.array(Row)).map(({ id, query, memory: { must, nice, irr } }) => {
    const facts = [...factsOf(must, "control"), ...factsOf(nice, "bound"), ...factsOf(irr, "ignore")];
    const category = [...(must.length > 0 ? ["must"] : []), ...(nice.length > 0 ? ["nice"] : [])].join("+");
    return looseCase(id, [...must, ...nice, ...irr], [{ id, text: query, category, facts }]);
  });
}
