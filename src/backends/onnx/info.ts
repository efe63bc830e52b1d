import { damaged } from '../../formats/bytes/damage';
import { type Bytes, contentOf, type Field, fieldsOf, integerOf } from './protobuf';

/** A length that the graph leaves open is undefined. */
export type Shape = (number | undefined)[];

export interface Port {
  name: string;
  isFloat32: boolean;
  shape?: Shape;
}

export interface Initializer {
  name: string;
  shape: number[];
  /** The file that holds its values, if the graph does not, and their place in it. */
  location?: string;
  offset: number;
  length?: number;
}

export interface OnnxNode {
  operator: string;
  inputs: string[];
  outputs: string[];
  /** Its stride or block size; 1 if it has neither. */
  stride: number;
}

export interface OnnxInfo {
  inputs: Port[];
  outputs: Port[];
  initializers: Initializer[];
  nodes: OnnxNode[];
}

const FLOAT32 = 1;
const VARINT = 0;
const LENGTH_DELIMITED = 2;

/** One protobuf message, by field number. The numbers below are those of onnx.proto. */
class Message {
  private readonly fields: Field[];

  constructor(bytes: Bytes) {
    this.fields = fieldsOf(bytes);
  }

  private all(field: number, type: number): Field[] {
    return this.fields.filter(({ number, wireType }) => number === field && wireType === type);
  }

  messages(field: number): Message[] {
    return this.all(field, LENGTH_DELIMITED)
      .map(contentOf)
      .map((bytes) => new Message(bytes));
  }

  message(field: number): Message | undefined {
    return this.messages(field).at(0);
  }

  texts(field: number): string[] {
    return this.all(field, LENGTH_DELIMITED)
      .map(contentOf)
      .map((bytes) => new TextDecoder().decode(bytes));
  }

  text(field: number): string {
    return this.texts(field).at(0) ?? '';
  }

  numbers(field: number): number[] {
    return this.all(field, VARINT).map(integerOf);
  }
}

function portOf(value: Message): Port {
  const tensor = value.message(2)?.message(1);
  const shape = tensor
    ?.message(2)
    ?.messages(1)
    .map((dimension) => dimension.numbers(1).find((length) => length > 0 && length < 2 ** 31));
  return { name: value.text(1), isFloat32: tensor?.numbers(1)[0] === FLOAT32, shape };
}

function initializerOf(tensor: Message): Initializer {
  const external = new Map(tensor.messages(13).map((entry) => [entry.text(1), entry.text(2)]));
  return {
    name: tensor.text(8),
    shape: tensor.numbers(1),
    location: external.get('location'),
    offset: Number(external.get('offset') ?? 0),
    length: external.has('length') ? Number(external.get('length')) : undefined,
  };
}

export function readInitializer(bytes: Bytes): Initializer {
  return initializerOf(new Message(bytes));
}

function nodeOf(node: Message): OnnxNode {
  const striding = node.messages(5).find((attribute) => ['strides', 'blocksize'].includes(attribute.text(1)));
  const stride = Math.max(1, ...(striding ? [...striding.numbers(3), ...striding.numbers(8)] : []));
  return { operator: node.text(4), inputs: node.texts(1), outputs: node.texts(2), stride };
}

export function readOnnxInfo(bytes: Bytes): OnnxInfo {
  try {
    const graph = new Message(bytes).message(7);
    if (!graph) throw damaged('There is no graph');
    const initializers = graph.messages(5).map(initializerOf);
    // Older exporters list the weights among the inputs too.
    const weights = new Set(initializers.map(({ name }) => name));
    return {
      initializers,
      inputs: graph
        .messages(11)
        .map(portOf)
        .filter(({ name }) => !weights.has(name)),
      outputs: graph.messages(12).map(portOf),
      nodes: graph.messages(1).map(nodeOf),
    };
  } catch (cause) {
    throw new Error('it is not a whole ONNX graph: it is damaged or cut short. Export or copy it again', {
      cause,
    });
  }
}

export function externalLocations({ initializers }: OnnxInfo): string[] {
  return [...new Set(initializers.flatMap(({ location }) => location ?? []))];
}

export function describeShape(shape: readonly (number | undefined)[] | undefined): string {
  return shape ? shape.map((length) => length ?? '?').join('×') || 'a scalar' : 'of any shape';
}
