import type { StoredTensor } from "../../../learning/safetensors.ts";
import { ELEMENT, type OnnxGraph } from "./onnx-graph.ts";

const BYTE_RANGE = 127;
/** Seven bits: x86 processors without VNNI add products in 16 bits, which eight-bit weights can overflow. */
const WEIGHT_RANGE = 63;
const UNSIGNED_ZERO = 128;

/** Looks up rows of a table that is kept at one byte a value. */
export function lookUp(graph: OnnxGraph, table: StoredTensor, ids: string): string {
  const { values, scales } = quantizeRows(table, BYTE_RANGE);
  const rows = graph.op("Gather", [graph.constant(values, table.shape), ids]);
  const rowScales = graph.op("Gather", [graph.constant(scales, [scales.length, 1]), ids]);
  return graph.op("Mul", [graph.op("Cast", [rows], { to: ELEMENT.float }), rowScales]);
}

/**
 * Multiplies `input` by each matrix in integers. Every token is quantised on a scale of its own. The usual dynamic
 * quantisation shares one scale across the batch, which is coarser and makes a text's vector depend on its batch mates.
 */
export function multiply(graph: OnnxGraph, input: string, matrices: readonly StoredTensor[]): string[] {
  const largest = graph.op("ReduceMax", [graph.op("Abs", [input])], { axes: [2] });
  const step = graph.constant(Float32Array.of(1 / BYTE_RANGE), []);
  const zero = graph.constant(Uint8Array.of(UNSIGNED_ZERO), []);
  const bytes = graph.op("QuantizeLinear", [graph.op("Div", [input, largest]), step, zero]);
  return matrices.map((matrix) => {
    const { values, scales } = quantizeRows(matrix, WEIGHT_RANGE);
    const [outputs = 0, inputs = 0] = matrix.shape;
    const weights = graph.constant(transpose(values, outputs, inputs), [inputs, outputs]);
    const product = graph.fused("MatMulIntegerToFloat", [bytes, weights, step, graph.constant(scales), zero]);
    return graph.op("Mul", [product, largest]);
  });
}

function quantizeRows({ shape, values }: StoredTensor, range: number): { values: Int8Array; scales: Float32Array } {
  const [rows = 0, columns = 0] = shape;
  const quantized = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let largest = 0;
    for (let i = start; i < start + columns; i++) largest = Math.max(largest, Math.abs(values[i] as number));
    const scale = (largest || 1) / range;
    for (let i = start; i < start + columns; i++) quantized[i] = Math.round((values[i] as number) / scale);
    scales[row] = scale;
  }
  return { values: quantized, scales };
}

function transpose(values: Int8Array, rows: number, columns: number): Int8Array {
  const transposed = new Int8Array(values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      transposed[column * rows + row] = values[row * columns + column] as number;
    }
  }
  return transposed;
}
