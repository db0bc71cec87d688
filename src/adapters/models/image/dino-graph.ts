import { readSafetensors, type StoredTensor } from "../../../learning/safetensors.ts";
import { ELEMENT, OnnxGraph } from "../bert/onnx-graph.ts";
import { multiply } from "../bert/quantized-layers.ts";
import { resampleCentre } from "./resample.ts";

/** The part of a model's config.json that shapes the graph. */
export interface DinoConfig {
  readonly model_type?: string;
  readonly use_swiglu_ffn?: boolean;
  readonly hidden_size: number;
  readonly patch_size: number;
  readonly num_hidden_layers: number;
  readonly num_attention_heads: number;
  readonly layer_norm_eps: number;
}

export const PATCHES_A_SIDE = 16;

/** Turns a DINOv2 checkpoint into an ONNX model from `patches` (image, patch, value) to the class token's `vector`. */
export function dinoToOnnx(safetensors: Buffer, config: DinoConfig): Buffer {
  const graph = new OnnxGraph();
  const find = readSafetensors(safetensors);
  const weight = (name: string): StoredTensor => {
    const found = find(name);
    if (!found) throw new Error(`the weights have no ${name}`);
    return found;
  };
  const constant = (name: string): string => graph.constant(weight(name).values, weight(name).shape);
  const normalized = (name: string, input: string): string =>
    graph.op("LayerNormalization", [input, constant(`${name}.weight`), constant(`${name}.bias`)], {
      epsilon: { float: config.layer_norm_eps },
    });
  const dense = (name: string, input: string): string => {
    const { values } = weight(`${name}.weight`);
    const outputs = weight(`${name}.bias`).values.length;
    const product = multiply(graph, input, [{ values, shape: [outputs, values.length / outputs] }]);
    return graph.op("Add", [...product, constant(`${name}.bias`)]);
  };
  const residual = (scale: string, change: string, input: string): string =>
    graph.op("Add", [input, graph.op("Mul", [change, constant(`${scale}.lambda1`)])]);

  const patches = graph.input("patches", ELEMENT.float, ["images", "patches", "values"]);
  const embedded = dense("embeddings.patch_embeddings.projection", patches);
  const tokens = graph.op("Concat", [constant("embeddings.cls_token"), embedded], { axis: 1 });
  const positions = positionsFor(weight("embeddings.position_embeddings").values, config.hidden_size);
  let hidden = graph.op("Add", [tokens, graph.constant(positions, [PATCHES_A_SIDE ** 2 + 1, config.hidden_size])]);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    const seen = normalized(`${name}.norm1`, hidden);
    const parts = ["query", "key", "value"].map((part) => dense(`${name}.attention.attention.${part}`, seen));
    const attended = graph.fused("MultiHeadAttention", parts, { num_heads: config.num_attention_heads });
    hidden = residual(`${name}.layer_scale1`, dense(`${name}.attention.output.dense`, attended), hidden);
    const widened = graph.fused("Gelu", [dense(`${name}.mlp.fc1`, normalized(`${name}.norm2`, hidden))]);
    hidden = residual(`${name}.layer_scale2`, dense(`${name}.mlp.fc2`, widened), hidden);
  }
  const first = graph.constant(BigInt64Array.of(0n), []);
  graph.output("vector", graph.op("Gather", [normalized("layernorm", hidden), first], { axis: 1 }));
  return graph.toModel();
}

/** The checkpoint has positions for a finer grid of patches, after that of the class token. */
function positionsFor(table: Float32Array, channels: number): Float32Array {
  const side = Math.sqrt(table.length / channels - 1);
  const grid = { values: table.subarray(channels), width: side, height: side, channels };
  return Float32Array.from([...table.subarray(0, channels), ...resampleCentre(grid, PATCHES_A_SIDE)]);
}
