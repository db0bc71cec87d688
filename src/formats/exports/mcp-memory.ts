import { skipped } from "../events.ts";
import type { Shape } from "../json/shape.ts";
import { Fields, type JsonObject, labelOf, listOf, objectOf } from "../turns/fields.ts";
import { KEYS, timeOf } from "../turns/record.ts";
import type { Found, RawTurn } from "../turns/turn.ts";

/** The knowledge graph of the MCP reference memory server: its file, or what `read_graph` returns. */
export const mcpMemory: Shape = {
  format: "mcp-memory",
  matches: (value) =>
    nodesIn(value).some((node) => "relationType" in node || ("name" in node && "observations" in node)),
  reader: () => ({ read: ({ value, where }) => nodesIn(value).flatMap((node) => readNode(node, where)) }),
};

function nodesIn(value: unknown): JsonObject[] {
  const { entities, relations } = objectOf(value);
  const nodes = [...listOf(entities), ...listOf(relations)];
  return (nodes.length > 0 ? nodes : [value]).map(objectOf);
}

function readNode(node: JsonObject, where: string): Found[] {
  const turn = (content: string, metadata: RawTurn["metadata"]): RawTurn => ({
    type: "turn",
    where,
    role: "agent",
    origin: "mcp-memory",
    content,
    metadata,
  });
  const [from, relation, to] = [labelOf(node.from), labelOf(node.relationType), labelOf(node.to)];
  if (from && relation && to)
    return [turn(`${spaced(from)} ${spaced(relation)} ${spaced(to)}`, { from, relation, to })];
  const [entity, entityType] = [labelOf(node.name ?? node.entityName), labelOf(node.entityType)];
  if (!entity) return [skipped(where, "neither an entity nor a relation")];
  const metadata: RawTurn["metadata"] = entityType ? { entity, entityType } : { entity };
  const observations = [node.observations ?? node.contents ?? []].flat();
  if (observations.length > 0) {
    return observations.map((observation, index) => {
      // Servers built on the reference one keep an object, with a time beside the text.
      const fields = new Fields(objectOf(observation));
      const text = labelOf(observation) ?? fields.label([...KEYS.text, "observation", "value", "fact", "description"]);
      if (text === undefined) return skipped(`${where}, observation ${index + 1}`, "no text");
      // An observation such as "Plays the oboe" means nothing without the name.
      return { ...turn(`${spaced(entity)}: ${text}`, metadata), time: timeOf(fields) };
    });
  }
  return [entityType ? turn(`${spaced(entity)}: ${spaced(entityType)}`, metadata) : skipped(where, "no text")];
}

function spaced(name: string): string {
  return name.replaceAll("_", " ");
}
