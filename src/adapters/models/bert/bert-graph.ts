import { readSafetensors, type StoredTensor } from "../../../learning/safetensors.ts";
import { ELEMENT, OnnxGraph } from "./onnx-graph.ts";
import { lookUp, multiply } from "./quantized-layers.ts";

/** Raise this with any change to the graph's results. It names converted files and is part of the embedder's id. */
export const GRAPH_VERSION = 1;

/** The part of a model's config.json that shapes the graph. */
export interface BertConfig {
  readonly model_type?: string;
  readonly hidden_act?: string;
  readonly position_embedding_type?: string;
  readonly num_hidden_layers: number;
  readonly num_attention_heads: number;
  readonly layer_norm_eps?: number;
}

export function isPlainBert(config: BertConfig): boolean {
  const { model_type, hidden_act = "gelu", position_embedding_type = "absolute" } = config;
  return model_type === "bert" && hidden_act === "gelu" && position_embedding_type === "absolute";
}

/**
 * Turns a BERT checkpoint into an eight-bit ONNX model with the inputs and outputs of Hugging Face's own exports:
 * `logits` if the checkpoint has a classifier, and `last_hidden_state` if not.
 */
export function bertToOnnx(safetensors: Buffer, config: BertConfig): Buffer {
  return new BertGraph(safetensors, config).build();
}

class BertGraph {
  private readonly graph = new OnnxGraph();
  private readonly find: (name: string) => StoredTensor | undefined;
  private readonly config: BertConfig;

  constructor(safetensors: Buffer, config: BertConfig) {
    this.find = readSafetensors(safetensors);
    this.config = config;
  }

  build(): Buffer {
    const { graph } = this;
    let hidden = this.embeddings(graph.input("input_ids"), graph.input("token_type_ids"));
    const mask = graph.op("Cast", [graph.input("attention_mask")], { to: ELEMENT.int32 });
    for (let layer = 0; layer < this.config.num_hidden_layers; layer++) {
      hidden = this.attention(`encoder.layer.${layer}.attention`, hidden, mask);
      hidden = this.feedForward(`encoder.layer.${layer}`, hidden);
    }
    if (this.find("classifier.weight")) graph.output("logits", this.classifier(hidden));
    else graph.output("last_hidden_state", hidden);
    return graph.toModel();
  }

  private embeddings(ids: string, types: string): string {
    const { graph } = this;
    const first = graph.constant(BigInt64Array.of(0n));
    const length = graph.op("Shape", [ids], { start: 1 });
    const words = lookUp(graph, this.weight("embeddings.word_embeddings.weight"), ids);
    const segments = graph.op("Gather", [this.constant("embeddings.token_type_embeddings.weight"), types]);
    const positions = graph.op("Slice", [this.constant("embeddings.position_embeddings.weight"), first, length]);
    return this.addAndNormalize("embeddings", words, graph.op("Add", [segments, positions]));
  }

  private attention(name: string, hidden: string, mask: string): string {
    const parts = ["query", "key", "value"].map((part) => `${name}.self.${part}`);
    const matrices = parts.map((part) => this.weight(`${part}.weight`));
    const bias = this.graph.constant(
      Float32Array.from(parts.flatMap((part) => [...this.weight(`${part}.bias`).values])),
    );
    const attended = this.graph.fused("MultiHeadAttention", [...multiply(this.graph, hidden, matrices), bias, mask], {
      num_heads: this.config.num_attention_heads,
    });
    return this.residual(`${name}.output`, attended, hidden);
  }

  private feedForward(name: string, hidden: string): string {
    const widened = multiply(this.graph, hidden, [this.weight(`${name}.intermediate.dense.weight`)]);
    const activated = this.graph.fused("BiasGelu", [...widened, this.constant(`${name}.intermediate.dense.bias`)]);
    return this.residual(`${name}.output`, activated, hidden);
  }

  private residual(name: string, input: string, skipped: string): string {
    const [projected = ""] = multiply(this.graph, input, [this.weight(`${name}.dense.weight`)]);
    return this.addAndNormalize(name, projected, skipped, this.constant(`${name}.dense.bias`));
  }

  private addAndNormalize(name: string, a: string, b: string, ...bias: string[]): string {
    const gain = this.constant(`${name}.LayerNorm.weight`);
    const shift = this.constant(`${name}.LayerNorm.bias`);
    const epsilon = { float: this.config.layer_norm_eps ?? 1e-12 };
    return this.graph.fused("SkipLayerNormalization", [a, b, gain, shift, ...bias], { epsilon });
  }

  private classifier(hidden: string): string {
    const { graph } = this;
    const dense = (name: string, input: string): string =>
      graph.op("Gemm", [input, this.constant(`${name}.weight`), this.constant(`${name}.bias`)], { transB: 1 });
    const firstToken = graph.op("Gather", [hidden, graph.constant(BigInt64Array.of(0n), [])], { axis: 1 });
    return dense("classifier", graph.op("Tanh", [dense("pooler.dense", firstToken)]));
  }

  private constant(name: string): string {
    const { values, shape } = this.weight(name);
    return this.graph.constant(values, shape);
  }

  private weight(name: string): StoredTensor {
    const weight = this.find(name) ?? this.find(`bert.${name}`);
    if (!weight) throw new Error(`the weights have no ${name}`);
    return weight;
  }
}
