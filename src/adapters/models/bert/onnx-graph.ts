/** Element types, as numbered in onnx.proto. */
export const ELEMENT = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;

type Values = Float32Array | Uint8Array | Int8Array | BigInt64Array;
type Attribute = number | readonly number[] | { readonly float: number };
/** An encoded protobuf field, left in pieces so that weights are copied only once. */
type Field = readonly Uint8Array[];

const IR_VERSION = 8;
const OPSET = 17;
const CONTRIB_DOMAIN = "com.microsoft";
const ATTRIBUTE_TYPE = { float: 1, int: 2, ints: 7 } as const;

/** Writes the subset of ONNX that an encoder needs. The field numbers are those of onnx.proto. */
export class OnnxGraph {
  private readonly fields: Field[] = [text(2, "graph")];

  /** Declares a tensor with named dimensions. By default: integers, a row for each text and a column for each token. */
  input(name: string, element: number = ELEMENT.int64, dimensions = ["texts", "tokens"]): string {
    const shape = message(2, ...dimensions.map((dimension) => message(1, text(2, dimension))));
    this.fields.push(message(11, text(1, name), message(2, message(1, integer(1, element), shape))));
    return name;
  }

  output(name: string, value: string): void {
    this.fields.push(message(1, text(1, value), text(2, name), text(4, "Identity")));
    this.fields.push(message(12, text(1, name), message(2, message(1, integer(1, ELEMENT.float)))));
  }

  constant(values: Values, shape: readonly number[] = [values.length]): string {
    const name = this.freshName();
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const dimensions = shape.map((size) => integer(1, size));
    this.fields.push(message(5, ...dimensions, integer(2, elementOf(values)), text(8, name), message(9, [bytes])));
    return name;
  }

  /** Adds a standard operator and returns the name of its result. */
  op(type: string, inputs: readonly string[], attributes: Record<string, Attribute> = {}, domain = ""): string {
    const name = this.freshName();
    const settings = Object.entries(attributes).map(([key, value]) => message(5, text(1, key), attribute(value)));
    const operands = inputs.map((input) => text(1, input));
    this.fields.push(message(1, ...operands, text(2, name), text(4, type), ...settings, text(7, domain)));
    return name;
  }

  /** Adds one of ONNX Runtime's own fused operators. */
  fused(type: string, inputs: readonly string[], attributes: Record<string, Attribute> = {}): string {
    return this.op(type, inputs, attributes, CONTRIB_DOMAIN);
  }

  toModel(): Buffer {
    return Buffer.concat([
      ...integer(1, IR_VERSION),
      ...message(7, this.fields.flat()),
      ...message(8, integer(2, OPSET)),
      ...message(8, text(1, CONTRIB_DOMAIN), integer(2, 1)),
    ]);
  }

  private freshName(): string {
    return `v${this.fields.length}`;
  }
}

function elementOf(values: Values): number {
  if (values instanceof Float32Array) return ELEMENT.float;
  if (values instanceof Int8Array) return ELEMENT.int8;
  return values instanceof Uint8Array ? ELEMENT.uint8 : ELEMENT.int64;
}

function attribute(value: Attribute): Field {
  if (typeof value === "number") return [...integer(3, value), ...integer(20, ATTRIBUTE_TYPE.int)];
  if ("float" in value) return [...float(2, value.float), ...integer(20, ATTRIBUTE_TYPE.float)];
  return [...value.flatMap((item) => integer(8, item)), ...integer(20, ATTRIBUTE_TYPE.ints)];
}

function integer(field: number, value: number): Field {
  return [varint(field << 3), varint(value)];
}

function float(field: number, value: number): Field {
  return [varint((field << 3) | 5), new Uint8Array(Float32Array.of(value).buffer)];
}

function text(field: number, value: string): Field {
  return message(field, [Buffer.from(value)]);
}

function message(field: number, ...fields: Field[]): Field {
  const pieces = fields.flat();
  return [varint((field << 3) | 2), varint(pieces.reduce((length, piece) => length + piece.length, 0)), ...pieces];
}

/** For values from 0 to 2^32. */
function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 0x7f; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return Uint8Array.of(...bytes, rest);
}
