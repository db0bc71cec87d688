import { readSafetensors, type StoredTensor } from "../../../learning/safetensors.ts";
import type { BertConfig } from "./bert-graph.ts";
import { ELEMENT, OnnxGraph } from "./onnx-graph.ts";
import { lookUp, multiply } from "./quantized-layers.ts";

/** Up to this distance DeBERTa's relative positions are exact. Beyond it they fall into buckets, which the graph lacks. */
export const MOST_TOKENS = 128;

/**
 * Turns a DeBERTa-v3 classifier and a low-rank adapter into an eight-bit ONNX model that gives `logits`. It follows
 * training/revision/deberta.py.
 */
export function debertaToOnnx(base: Buffer, adapter: Buffer, config: BertConfig): Buffer {
  return new DebertaGraph(withAdapter(readSafetensors(base), readSafetensors(adapter)), config).build();
}

type Weights = (name: string) => StoredTensor | undefined;

/** The adapter's own tensors take the place of the base's, and its factors are added to the matrices that they adapt. */
function withAdapter(base: Weights, adapter: Weights): Weights {
  return (name) => {
    const weight = adapter(name) ?? base(name);
    const [up, down] = ["up", "down"].map((factor) => adapter(name.replace(/weight$/, factor)));
    if (!weight || !up || !down || !name.endsWith("weight")) return weight;
    const [rank = 0, columns = 0] = down.shape;
    if (weight.shape[1] !== columns) throw new Error("the adapter was trained on another base model");
    up.values.forEach((factor, at) => {
      const [to, from] = [Math.floor(at / rank) * columns, (at % rank) * columns];
      for (let i = 0; i < columns; i++)
        weight.values[to + i] = (weight.values[to + i] as number) + factor * (down.values[from + i] as number);
    });
    return weight;
  };
}

class DebertaGraph {
  private readonly graph = new OnnxGraph();
  private readonly find: Weights;
  private readonly config: BertConfig;
  private readonly ids = this.graph.input("input_ids");
  private readonly length = this.graph.op("Shape", [this.ids], { start: 1 });

  constructor(find: Weights, config: BertConfig) {
    this.find = find;
    this.config = config;
  }

  build(): Buffer {
    const { graph } = this;
    const words = lookUp(graph, this.weight("deberta.embeddings.word_embeddings.weight"), this.ids);
    let hidden = this.normalize("deberta.embeddings", words);
    const places = this.normalize("deberta.encoder", this.constant("deberta.encoder.rel_embeddings.weight"));
    const attend = this.attention(places);
    for (let layer = 0; layer < this.config.num_hidden_layers; layer++) {
      const name = `deberta.encoder.layer.${layer}`;
      let attended = attend(`${name}.attention.self`, hidden);
      // Only the first token is read from the last layer.
      if (layer === this.config.num_hidden_layers - 1)
        [attended, hidden] = [attended, hidden].map((rows) => this.slice(rows, 1, this.list(0), this.list(1))) as [
          string,
          string,
        ];
      hidden = this.residual(`${name}.attention.output`, attended, hidden);
      const widened = multiply(graph, hidden, [this.weight(`${name}.intermediate.dense.weight`)]);
      const activated = graph.fused("BiasGelu", [...widened, this.constant(`${name}.intermediate.dense.bias`)]);
      hidden = this.residual(`${name}.output`, activated, hidden);
    }
    const pooled = graph.fused("Gelu", [this.dense("pooler.dense", graph.op("Flatten", [hidden]))]);
    graph.output("logits", this.dense("classifier", pooled));
    return graph.toModel();
  }

  /**
   * DeBERTa's disentangled attention: the sum of content-to-content, content-to-position and position-to-content
   * scores.
   */
  private attention(places: string): (name: string, hidden: string) => string {
    const { graph, length } = this;
    const heads = this.config.num_attention_heads;
    const [rows = 0, width = 0] = this.weight("deberta.encoder.rel_embeddings.weight").shape;
    const [middle, size] = [rows / 2, width / heads];
    const nearby = (first: number, step: number): string =>
      graph.op("Gather", [places, this.list(...Array.from({ length: 2 * MOST_TOKENS }, (_, i) => first + i * step))]);
    const [falling, rising] = [nearby(middle + MOST_TOKENS - 1, -1), nearby(middle - MOST_TOKENS + 1, 1)];
    const [from, to] = ["Sub", "Add"].map((op) => graph.op(op, [this.list(MOST_TOKENS), length])) as [string, string];
    const byHead = (states: string, shape: string, perm: number[]): string =>
      graph.op("Transpose", [graph.op("Reshape", [states, shape])], { perm });
    const skew = this.skew();
    const isPadding = graph.op("Cast", [graph.op("Equal", [this.ids, this.list(0)])], { to: ELEMENT.float });
    const mask = graph.op("Mul", [graph.op("Unsqueeze", [isPadding, this.list(1, 2)]), this.number(-1e4)]);

    return (name, hidden) => {
      const parts = ["query_proj", "key_proj", "value_proj"].map((part) => `${name}.${part}`);
      const matrices = parts.map((part) => this.weight(`${part}.weight`));
      const [query, key, value] = multiply(graph, hidden, matrices).map((product, i) =>
        byHead(
          graph.op("Add", [product, this.constant(`${parts[i]}.bias`)]),
          this.list(0, 0, heads, size),
          [0, 2, 1, 3],
        ),
      ) as [string, string, string];
      // What depends on no input is worked out once, when the runtime opens the graph.
      const byDistance = (content: string, part: string, distances: string): string => {
        const table = byHead(this.dense(`${name}.${part}`, distances), this.list(0, heads, size), [1, 2, 0]);
        return skew(graph.op("MatMul", [content, this.slice(table, 2, from, to)]));
      };
      const scores = graph.op("Sum", [
        graph.fused("FusedMatMul", [query, key], { transB: 1 }),
        byDistance(query, "key_proj", falling),
        graph.op("Transpose", [byDistance(key, "query_proj", rising)], { perm: [0, 1, 3, 2] }),
        mask,
      ]);
      const attention = graph.op("Softmax", [graph.op("Mul", [scores, this.number(1 / Math.sqrt(3 * size))])]);
      const attended = graph.op("Transpose", [graph.op("MatMul", [attention, value])], { perm: [0, 2, 1, 3] });
      return graph.op("Reshape", [attended, this.list(0, 0, width)]);
    };
  }

  /** Turns scores by token and distance into scores by pair of tokens, by shifting each row one place further. */
  private skew(): (scores: string) => string {
    const { graph, length } = this;
    const start = graph.op("Sub", [length, this.list(1)]);
    const row = graph.op("Add", [start, length]);
    const end = graph.op("Add", [start, graph.op("Mul", [length, row])]);
    const shape = graph.op("Concat", [this.list(0, 0), length, row], { axis: 0 });
    return (scores) => {
      const shifted = this.slice(graph.op("Reshape", [scores, this.list(0, 0, -1)]), 2, start, end);
      return this.slice(graph.op("Reshape", [shifted, shape]), 3, this.list(0), length);
    };
  }

  private residual(name: string, input: string, skipped: string): string {
    const projected = multiply(this.graph, input, [this.weight(`${name}.dense.weight`)]);
    const settings = ["LayerNorm.weight", "LayerNorm.bias", "dense.bias"].map((part) =>
      this.constant(`${name}.${part}`),
    );
    return this.graph.fused("SkipLayerNormalization", [...projected, skipped, ...settings], this.epsilon());
  }

  private normalize(name: string, input: string): string {
    const settings = ["weight", "bias"].map((part) => this.constant(`${name}.LayerNorm.${part}`));
    return this.graph.op("LayerNormalization", [input, ...settings], this.epsilon());
  }

  private dense(name: string, input: string): string {
    return this.graph.op("Gemm", [input, this.constant(`${name}.weight`), this.constant(`${name}.bias`)], {
      transB: 1,
    });
  }

  private slice(input: string, axis: number, from: string, to: string): string {
    return this.graph.op("Slice", [input, from, to, this.list(axis)]);
  }

  private epsilon(): { epsilon: { float: number } } {
    return { epsilon: { float: this.config.layer_norm_eps ?? 1e-7 } };
  }

  private list(...values: number[]): string {
    return this.graph.constant(BigInt64Array.from(values, BigInt));
  }

  private number(value: number): string {
    return this.graph.constant(Float32Array.of(value), []);
  }

  private constant(name: string): string {
    const { values, shape } = this.weight(name);
    return this.graph.constant(values, shape);
  }

  private weight(name: string): StoredTensor {
    const weight = this.find(name);
    if (!weight) throw new Error(`the weights have no ${name}`);
    return weight;
  }
}
