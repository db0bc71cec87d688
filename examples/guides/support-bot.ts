// Run `memvouch serve --policy support`, and set MEMVOUCH_KEY to the key that it prints.
import { openMemory } from "memvouch/client";

const { MEMVOUCH_URL: url = "http://127.0.0.1:4747", MEMVOUCH_KEY: key = "" } = process.env;
const memory = await openMemory({ url, key });

const handbook = memory.scope({ subject: "handbook" });
const rule = "A refund reaches the customer's card within five working days.";
await handbook.remember({ role: "document", origin: "handbook", key: "refunds", content: rule });
await handbook.share({ with: "*" });

const customer = memory.scope({ subject: "customer-17" });
const order = (status: string): string => JSON.stringify({ order: "B-2207", item: "desk lamp", status });
await customer.remember(
  [
    { role: "user", content: "My desk lamp arrived broken." },
    { role: "tool", origin: "crm", key: "order/B-2207", content: order("delivered") },
    { role: "assistant", content: "We will refund the lamp in full once it is back with us." },
  ],
  { session: "ticket-1" },
);
await customer.remember({ role: "tool", origin: "crm", key: "order/B-2207", content: order("returned") });

console.log((await customer.recall("When do I get the refund for my lamp, order B-2207?")).context);
