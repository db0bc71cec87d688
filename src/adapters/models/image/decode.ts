import { MemvouchError, messageOf } from "../../../domain/errors.ts";
import type { Grid } from "./resample.ts";

/** The largest image that is decoded. A small file can declare dimensions that would exhaust memory. */
const MEGAPIXELS = 50;

/** The pixels of a PNG or JPEG file, as red, green, blue and alpha. */
export async function decodeImage(image: Uint8Array): Promise<Grid> {
  const bytes = Buffer.from(image.buffer, image.byteOffset, image.byteLength);
  try {
    const { data, width, height } = await decoded(bytes);
    if (width * height === 0) throw new Error("it has no pixels");
    return { values: data, width, height, channels: 4 };
  } catch (cause) {
    const problem = `The image could not be read: ${messageOf(cause)}`;
    throw new MemvouchError("INVALID_INPUT", `${problem}. Give a whole PNG or JPEG file.`, { cause });
  }
}

async function decoded(bytes: Buffer): Promise<{ data: Uint8Array; width: number; height: number }> {
  if (bytes.toString("latin1", 1, 4) !== "PNG") {
    const { default: jpeg } = await import("jpeg-js");
    return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MEGAPIXELS, maxMemoryUsageInMB: 1500 });
  }
  if (bytes.readUInt32BE(16) * bytes.readUInt32BE(20) > MEGAPIXELS * 1e6) {
    throw new Error(`it has more than ${MEGAPIXELS} megapixels`);
  }
  return (await import("pngjs")).PNG.sync.read(bytes);
}
