import { expect, test } from "vitest";
import { openMemory } from "../../src/client/index.ts";
import { storeUrl, texts } from "../support/memory.ts";
import { serve } from "../support/server.ts";

test("a bounded load through two servers loses no write and doubles none", async () => {
  const url = await storeUrl();
  const servers = [await serve({}, { url }), await serve({}, { url })];
  const key = await servers[0].keyFor("app");
  const clients = await Promise.all(servers.map((server) => openMemory({ url: server.url, key })));
  const lanes = Array.from({ length: 8 }, async (_, lane) => {
    const [writer, reader] = [lane, lane + 1].map((turn) =>
      clients[turn % 2].scope({ subject: `subject ${lane % 3}` }),
    );
    for (let n = 0; n < 10; n++) {
      const message = { role: "user" as const, content: `Parcel PX-${lane}${n} arrived.`, ref: `${lane} ${n}` };
      await Promise.all([writer.remember(message), reader.remember(message)]);
      expect(texts(await reader.search(`PX-${lane}${n}`))).toContain(message.content);
    }
  });
  await Promise.all(lanes);
  expect(await clients[0].stats()).toMatchObject({ entries: 80, unbuiltEntries: 0, memories: { promoted: 80 } });
  expect((await clients[1].verify()).ok).toBe(true);
});
