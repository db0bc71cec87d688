import { expect, test } from "vitest";
import { Transport } from "../../src/client/transport.ts";

function transportWith(replies: ("lost" | "busy" | "done")[]) {
  const fetch = async () => {
    const reply = replies.shift();
    if (reply === "lost") throw new Error("The connection broke.");
    return reply === "busy" ? Response.json({ code: "BUSY" }, { status: 503 }) : Response.json({ seq: 1 });
  };
  return new Transport({ url: "http://127.0.0.1", key: "k", fetch });
}

test("the client waits for a write whose reply was lost, and gives up on a server that is only busy", async () => {
  const busy = Array(5).fill("busy");
  expect(await transportWith(["lost", ...busy, "done"]).call("remember", {})).toEqual({ seq: 1 });
  await expect(transportWith([...busy, "done"]).call("remember", {})).rejects.toMatchObject({ code: "BUSY" });
});
