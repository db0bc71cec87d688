// Writes a hub model as a GGUF file, as llama.cpp's convert_hf_to_gguf.py would, which needs PyTorch.
// The format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hubSettings } from "../../src/adapters/models/environment.ts";
import { writeAtomically } from "../../src/adapters/models/hub/atomic-write.ts";
import { locate } from "../../src/adapters/models/local/locate.ts";
import { requiredSettings } from "../../src/adapters/models/local/settings.ts";

const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TENSOR_TYPE = { F32: 0, BF16: 30 };
const [NORMAL, CONTROL] = [1, 3];

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / 32) * 32);

function typed(key: string, value): Buffer[] {
  if (typeof value === "string") return [u32(TYPE.string), string(value)];
  if (/epsilon|freq_base/.test(key)) return [u32(TYPE.f32), Buffer.from(Float32Array.of(value).buffer)];
  if (!Array.isArray(value)) return [u32(TYPE.u32), u32(value)];
  const [type, encode] = typeof value[0] === "string" ? [TYPE.string, string] : [TYPE.i32, u32];
  return [u32(TYPE.array), u32(type), u64(value.length), ...value.map(encode)];
}

/** For each architecture: its settings, its spelling of a token, and llama.cpp's names for its tensors. */
const ARCHITECTURES = {
  llama: (config, tokenizer) => ({
    settings: {
      "llama.attention.head_count_kv": config.num_key_value_heads,
      "llama.attention.layer_norm_rms_epsilon": config.rms_norm_eps,
      "llama.rope.freq_base": config.rope_theta,
      "tokenizer.ggml.model": "gpt2",
      "tokenizer.ggml.pre": "smollm",
      "tokenizer.ggml.merges": tokenizer.model.merges,
      "tokenizer.ggml.bos_token_id": config.bos_token_id,
      "tokenizer.ggml.eos_token_id": config.eos_token_id,
    },
    spell: (token: string) => token,
    names: {
      "model.embed_tokens": "token_embd",
      "model.norm": "output_norm",
      input_layernorm: "attn_norm",
      "self_attn.q_proj": "attn_q",
      "self_attn.k_proj": "attn_k",
      "self_attn.v_proj": "attn_v",
      "self_attn.o_proj": "attn_output",
      post_attention_layernorm: "ffn_norm",
      "mlp.gate_proj": "ffn_gate",
      "mlp.up_proj": "ffn_up",
      "mlp.down_proj": "ffn_down",
    },
  }),
  bert: (config) => ({
    settings: {
      "bert.attention.layer_norm_epsilon": config.layer_norm_eps,
      "bert.pooling_type": 1,
      "tokenizer.ggml.model": "bert",
      "tokenizer.ggml.token_type_count": config.type_vocab_size,
    },
    spell: (token: string) => (/^\[.+\]$/.test(token) ? token : `▁${token}`.replace("▁##", "")),
    names: {
      "embeddings.word_embeddings": "token_embd",
      "embeddings.position_embeddings": "position_embd",
      "embeddings.token_type_embeddings": "token_types",
      "embeddings.LayerNorm": "token_embd_norm",
      "attention.self.query": "attn_q",
      "attention.self.key": "attn_k",
      "attention.self.value": "attn_v",
      "attention.output.dense": "attn_output",
      "attention.output.LayerNorm": "attn_output_norm",
      "intermediate.dense": "ffn_up",
      "output.dense": "ffn_down",
      "output.LayerNorm": "layer_output_norm",
    },
  }),
};

/** llama.cpp rotates neighbouring rows of a head, where transformers rotates its two halves. */
function interleaved(bytes: Buffer, rows: number, headRows: number): Buffer {
  const size = bytes.length / rows;
  const source = (row: number) => row - (row % headRows) + ((row % 2) * headRows) / 2 + ((row % headRows) >> 1);
  return Buffer.concat(Array.from({ length: rows }, (_, row) => bytes.subarray(source(row) * size).subarray(0, size)));
}

function tensorsOf(file: Buffer, names: Record<string, string>, config) {
  const start = 8 + Number(file.readBigUInt64LE(0));
  return Object.entries(JSON.parse(file.toString("utf8", 8, start))).flatMap(([key, entry]) => {
    const [, layer, part, kind] = /^(?:\w+\.layers?\.(\d+)\.)?(.+)\.(weight|bias)$/.exec(key) ?? [];
    if (!names[part]) return [];
    let { dtype, shape, data_offsets: offsets } = entry;
    let bytes = file.subarray(start + offsets[0], start + offsets[1]);
    if (/[qk]_proj/.test(part)) bytes = interleaved(bytes, shape[0], config.hidden_size / config.num_attention_heads);
    if (dtype === "BF16" && shape.length === 1) {
      bytes = Buffer.concat(Array.from({ length: shape[0] }, (_, i) => u32(bytes.readUInt16LE(2 * i) * 0x10000)));
      dtype = "F32";
    }
    return { name: `${layer ? `blk.${layer}.` : ""}${names[part]}.${kind}`, dtype, shape, bytes: aligned(bytes) };
  });
}

/** The path of the converted model, which is made once. */
export async function ggufOf(model: string): Promise<string> {
  const path = join(hubSettings().assets, "tests", `${model.replace("/", "--")}.gguf`);
  if (existsSync(path)) return path;
  const files = locate(model);
  const config = await requiredSettings(files, "config.json");
  const tokenizer = await requiredSettings(files, "tokenizer.json");
  const { model_type: architecture } = config;
  const { settings, spell, names } = ARCHITECTURES[architecture](config, tokenizer);
  const tokens = Object.entries(tokenizer.model.vocab).sort(([, a], [, b]) => a - b);
  const special = new Set(tokenizer.added_tokens.map(({ id }) => id));
  const metadata = Object.entries({
    "general.architecture": architecture,
    [`${architecture}.block_count`]: config.num_hidden_layers,
    [`${architecture}.context_length`]: config.max_position_embeddings,
    [`${architecture}.embedding_length`]: config.hidden_size,
    [`${architecture}.feed_forward_length`]: config.intermediate_size,
    [`${architecture}.attention.head_count`]: config.num_attention_heads,
    "tokenizer.ggml.tokens": tokens.map(([token]) => spell(token)),
    "tokenizer.ggml.token_type": tokens.map(([, id]) => (special.has(id) ? CONTROL : NORMAL)),
    ...settings,
  });
  const tensors = tensorsOf(readFileSync(await files.find("model.safetensors")), names, config);
  let end = 0;
  const table = tensors.flatMap(({ name, dtype, shape, bytes }) => {
    end += bytes.length;
    const dimensions = shape.toReversed().map(u64);
    return [string(name), u32(shape.length), ...dimensions, u32(TENSOR_TYPE[dtype]), u64(end - bytes.length)];
  });
  const head = Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [string(key), ...typed(key, value)]),
    ...table,
  ]);
  await writeAtomically(path, (draft) => writeFile(draft, [aligned(head), ...tensors.map(({ bytes }) => bytes)]));
  return path;
}
