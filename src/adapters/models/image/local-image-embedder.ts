import { readFile } from "node:fs/promises";
import type { ImageEmbedder } from "../../../ports/image-embedder.ts";
import { type ModelFiles, SAFETENSORS_FILE } from "../hub/model-files.ts";
import { locate } from "../local/locate.ts";
import { onDemand } from "../local/on-demand.ts";
import { loadRuntime, type Tensor } from "../local/onnx-runtime.ts";
import type { LocalModelOptions } from "../local/options.ts";
import { requiredSettings } from "../local/settings.ts";
import { decodeImage } from "./decode.ts";
import { type DinoConfig, dinoToOnnx, PATCHES_A_SIDE } from "./dino-graph.ts";
import { type Grid, resampleCentre } from "./resample.ts";

export const DEFAULT_IMAGE_MODEL = "facebook/dinov2-small@ed25f3a31f01632728cabb09d1542f84ab7b0056";

/** Raise this with any change to the vectors. */
const VERSION = 1;
/** ImageNet's mean and deviation for red, green and blue, which DINOv2 was trained with. */
const COLOURS = [
  [0.485, 0.229],
  [0.456, 0.224],
  [0.406, 0.225],
] as const;

/** A DINOv2 model on this machine's processor, for PNG and JPEG. Nothing is downloaded before the first image. */
export function localImageEmbedder(options: Pick<LocalModelOptions, "model" | "notify"> = {}): ImageEmbedder {
  const files = locate(options.model ?? DEFAULT_IMAGE_MODEL, options.notify);
  const model = onDemand(files, () => load(files));
  return {
    id: `${files.id}:v${VERSION}`,
    async embed(image) {
      const pixels = await decodeImage(image);
      return (await model())(pixels);
    },
  };
}

async function load(files: ModelFiles): Promise<(pixels: Grid) => Promise<Float32Array>> {
  const config = await requiredSettings<DinoConfig>(files, "config.json");
  if (config.model_type !== "dinov2" || config.use_swiglu_ffn) throw new Error("it is no small, base or large DINOv2");
  const weights = await files.find(SAFETENSORS_FILE);
  if (!weights) throw files.lacking(SAFETENSORS_FILE);
  const runtime = loadRuntime();
  const session = await runtime.InferenceSession.create(dinoToOnnx(await readFile(weights), config), {
    intraOpNumThreads: 1,
    graphOptimizationLevel: "disabled",
    enableMemPattern: false,
    logSeverityLevel: 4,
  });
  return async (pixels) => {
    const shape = [1, PATCHES_A_SIDE ** 2, COLOURS.length * config.patch_size ** 2];
    const patches = new runtime.Tensor("float32", patchesOf(pixels, config.patch_size), shape);
    return ((await session.run({ patches })).vector as Tensor).data as Float32Array;
  };
}

/** Patch after patch, each laid out by colour, row and column as the model's first layer expects. */
function patchesOf(pixels: Grid, patch: number): Float32Array {
  const size = PATCHES_A_SIDE * patch;
  const square = resampleCentre(pixels, size);
  const values: number[] = [];
  for (let index = 0; index < PATCHES_A_SIDE ** 2; index++) {
    const corner = (Math.floor(index / PATCHES_A_SIDE) * size + (index % PATCHES_A_SIDE)) * patch;
    COLOURS.forEach(([mean, deviation], colour) => {
      for (let point = 0; point < patch ** 2; point++) {
        const at = (corner + Math.floor(point / patch) * size + (point % patch)) * pixels.channels;
        const opacity = (square[at + 3] as number) / 255;
        // Transparent pixels are blended onto white.
        values.push((((square[at + colour] as number) / 255) * opacity + (1 - opacity) - mean) / deviation);
      }
    });
  }
  return Float32Array.from(values);
}
