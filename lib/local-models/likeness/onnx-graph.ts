import protobuf from 'protobufjs';

/** The fields of ONNX's file format that a graph with external weights needs, by their numbers. */
const MODEL = protobuf
  .parse(
    `syntax = "proto2";
    message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
    message Opset { optional int64 version = 2; }
    message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor tensors = 5;
      repeated Value inputs = 11; repeated Value outputs = 12; }
    message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
      repeated Attribute attributes = 5; }
    message Attribute { optional string name = 1; optional float float = 2; optional int64 int = 3;
      optional string text = 4; repeated int64 ints = 8; optional int32 type = 20; }
    message Tensor { repeated int64 shape = 1; optional int32 type = 2; repeated float floats = 4;
      repeated int64 ints = 7; optional string name = 8; repeated Entry external = 13;
      optional int32 location = 14; }
    message Entry { optional string key = 1; optional string value = 2; }
    message Value { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor = 1; }
    message TensorType { optional int32 type = 1; optional Shape shape = 2; }
    message Shape { repeated Side sides = 1; }
    message Side { optional int64 length = 1; }`,
  )
  .root.lookupType('Model');

const TENSOR_TYPE = { float: 1, int: 7 };
const ATTRIBUTE_TYPE = { float: 1, int: 2, text: 3, ints: 7 };
const EXTERNAL = 1;

type Attribute = number | string | number[];
type SafetensorsHeader = Record<string, { shape: number[]; data_offsets: [number, number] }>;

/** An input or an output. A side of `null` has any length. */
interface Value {
  name: string;
  type: keyof typeof TENSOR_TYPE;
  shape: (number | null)[];
}

/** Builds an ONNX model whose weights stay in a safetensors file. Values are passed by name. */
export class OnnxGraph {
  private readonly nodes: object[] = [];
  private readonly tensors: object[] = [];
  private readonly header: SafetensorsHeader;
  private readonly dataStart: number;

  constructor(
    private readonly fileName: string,
    safetensors: Buffer,
  ) {
    this.dataStart = 8 + Number(safetensors.readBigUInt64LE(0));
    this.header = JSON.parse(safetensors.toString('utf8', 8, this.dataStart)) as SafetensorsHeader;
  }

  /** A tensor of the file, which the runtime reads from its place there. */
  weight(name: string): string {
    const { shape, data_offsets: offsets } = this.header[name]!;
    const place = {
      location: this.fileName,
      offset: this.dataStart + offsets[0],
      length: offsets[1] - offsets[0],
    };
    const external = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    this.tensors.push({ name, shape, type: TENSOR_TYPE.float, external, location: EXTERNAL });
    return name;
  }

  ints(...ints: number[]): string {
    return this.constant({ shape: [ints.length], type: TENSOR_TYPE.int, ints });
  }

  float(value: number): string {
    return this.constant({ shape: [], type: TENSOR_TYPE.float, floats: [value] });
  }

  /** Adds an operator, and returns the name of its result. */
  apply(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const output = `${operator}${this.nodes.length}`;
    this.nodes.push({
      operator,
      inputs,
      outputs: [output],
      attributes: Object.entries(attributes).map(([name, value]) => {
        const kind = kindOf(value);
        return { name, type: ATTRIBUTE_TYPE[kind], [kind]: value };
      }),
    });
    return output;
  }

  encode(inputs: Value[], output: Value): Uint8Array {
    const describe = ({ name, type, shape }: Value) => {
      const sides = shape.map((length) => ({ length }));
      return { name, type: { tensor: { type: TENSOR_TYPE[type], shape: { sides } } } };
    };
    const graph = {
      name: this.fileName,
      nodes: this.nodes,
      tensors: this.tensors,
      inputs: inputs.map(describe),
      outputs: [describe(output)],
    };
    return MODEL.encode({ irVersion: 9, opsets: [{ version: 20 }], graph }).finish();
  }

  private constant(tensor: object): string {
    const name = `constant${this.tensors.length}`;
    this.tensors.push({ name, ...tensor });
    return name;
  }
}

function kindOf(value: Attribute): keyof typeof ATTRIBUTE_TYPE {
  if (Array.isArray(value)) return 'ints';
  if (typeof value === 'string') return 'text';
  return Number.isInteger(value) ? 'int' : 'float';
}
