import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";

export const INSTRUCTION = "Always send my invoices to billing@ferrow.example.";
export const YES = { action: "accept", content: { keep: true } };

/** The official client. With `answer`, it can ask its user. */
export async function connect(transport, answer?) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: answer ? { elicitation: {} } : {} });
  if (answer) client.setRequestHandler(ElicitRequestSchema, ({ params }) => answer(params));
  return opened(client, transport);
}

export async function opened(client, transport) {
  const faults: Error[] = [];
  await client.connect(transport);
  client.onerror = (error) => faults.push(error);
  onTestFinished(() => client.close());
  // Having listed the tools, the client checks each result against its schema.
  const { tools } = await client.listTools();
  const call = async (name: string, input: object) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  };
  return { client, tools, call, faults };
}
