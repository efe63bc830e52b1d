import { readBytes } from '../../formats/source-file';
import { readOnnxInfo } from '../../inference/onnx-info';
import { type Bytes, contentOf, fieldOf, fieldsOf, rewrite } from '../../inference/protobuf';

/** Field numbers of onnx.proto. */
const GRAPH = 7;
const [NODE, INITIALIZER, INPUT, OUTPUT] = [1, 5, 11, 12];
const NAMES: Record<number, number[]> = { [NODE]: [1, 2, 3], [INITIALIZER]: [8] };

/** One ONNX model of several, where equal names of inputs and outputs mean one value. The last gives the outputs. */
export function fuse(models: Bytes[]): Promise<Bytes> {
  const declared = new Set<string>();
  const parts = models.flatMap((model, index) => {
    const { inputs, outputs } = readOnnxInfo(model);
    const ports = new Set(['', ...[...inputs, ...outputs].map(({ name }) => name)]);
    const qualify = (name: Bytes): Blob =>
      new Blob(ports.has(new TextDecoder().decode(name)) ? [name] : [`${index}/`, name]);
    const fields = fieldsOf(model).flatMap((field) =>
      field.number === GRAPH ? fieldsOf(contentOf(field)) : [],
    );
    const numbered = (number: number): typeof fields => fields.filter((field) => field.number === number);
    const sources = numbered(INPUT).filter((_, place) => !declared.has(inputs[place].name));
    for (const name of ports) declared.add(name);
    return [
      ...[NODE, INITIALIZER].flatMap((number) =>
        numbered(number).map((field) => fieldOf(number, rewrite(contentOf(field), NAMES[number], qualify))),
      ),
      ...[...sources, ...(index === models.length - 1 ? numbered(OUTPUT) : [])].map(({ whole }) => whole),
    ];
  });
  return readBytes(rewrite(models[0], [GRAPH], () => new Blob(parts)));
}
