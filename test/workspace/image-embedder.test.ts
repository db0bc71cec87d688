import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { localImageEmbedder } from "../../src/adapters/models/index.ts";
import { objects } from "../../src/workspace/index.ts";
import { openScope } from "../support/memory.ts";
import { lacks } from "../support/needs.ts";

type Shape = (x: number, y: number) => boolean;
const ring: Shape = (x, y) => Math.abs(Math.hypot(x, y) - 40) < 10;
const board: Shape = (x, y) => Math.max(Math.abs(x), Math.abs(y)) < 50 && ((x >> 4) + (y >> 4)) % 2 === 0;

function draw(shape: Shape, width = 160, shift = 0) {
  const picture = new PNG({ width, height: 160 });
  for (let at = 0; at < width * 160; at++) {
    const isInk = shape((at % width) - width / 2 + shift, Math.floor(at / width) - 80);
    picture.data.set(isInk ? [30, 60, 200, 255] : [240, 235, 225, 255], 4 * at);
  }
  return picture;
}

const imageEmbedder = localImageEmbedder();
const ready = await imageEmbedder.embed(PNG.sync.write(draw(ring))).catch((error) => {
  if (error.code !== "MODEL_UNAVAILABLE") throw error;
});

describe.skipIf(lacks("the image model", ready))("the local image model", () => {
  test("tells which object a shifted, recompressed picture shows", async () => {
    const things = objects(await openScope(), { imageEmbedder });
    for (const [name, shape] of Object.entries({ ring, board })) {
      const data = PNG.sync.write(draw(shape));
      const { evidence } = await things.images.remember({ role: "user", content: `My ${name}.`, images: [{ data }] });
      await things.add({ name }, { evidence });
    }
    for (const [name, shape] of Object.entries({ ring, board })) {
      const { status, candidates } = await things.resolve(jpeg.encode(draw(shape, 200, 12), 80).data);
      expect([status, candidates[0].name]).toEqual(["resolved", name]);
    }
  });
});

test("a cut-off or oversized file is refused", async () => {
  const file = PNG.sync.write(draw(ring));
  await expect(imageEmbedder.embed(file.subarray(0, 60))).rejects.toMatchObject({ code: "INVALID_INPUT" });
  file.writeUInt32BE(1_000_000, 16);
  await expect(imageEmbedder.embed(file)).rejects.toThrow(/megapixels/);
});
