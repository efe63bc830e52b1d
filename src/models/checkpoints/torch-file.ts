import * as z from 'zod/mini';
import { damaged } from '../../formats/bytes/damage';
import { getInt64, viewOf } from '../../formats/bytes/view';
import { readBytes, type SourceFile } from '../../formats/source-file';
import { zipMembers } from '../../formats/zip/members';
import { Call, Global, PersistentId, unpickle, unpickleSeveral } from './pickle';
import { gather, type StateDict, type StoredTensor } from './tensors';

const STORAGE_TYPES: Record<string, string | undefined> = {
  'torch.DoubleStorage': 'F64',
  'torch.FloatStorage': 'F32',
  'torch.HalfStorage': 'F16',
  'torch.BFloat16Storage': 'BF16',
};
const LEGACY_ELEMENT_BYTES = [
  [/Double|Long/, 8],
  [/Float(?!16)|Int/, 4],
  [/Half|BFloat16|Short/, 2],
  [/Byte|Char|Bool/, 1],
] as const;
const LONGEST_LEGACY_PICKLES = 2 ** 24;
const DEEPEST_DICTIONARY = 3;
const SAVE_STATE_DICT = 'Save torch.save(model.state_dict(), path) instead';

const lengths = z.array(z.int().check(z.gte(0)));
/** The storage, offset, shape and strides. */
const tensorArguments = z.tuple(
  [z.instanceof(PersistentId), z.int().check(z.gte(0)), lengths, lengths],
  z.unknown(),
);
/** "storage", its type and its key; then the device, which does not matter. */
const storageId = z.tuple([z.literal('storage'), z.instanceof(Global), z.string()], z.unknown());

type Storages = (key: string) => Pick<SourceFile, 'open'> | undefined;

function isCallOf(value: unknown, name: RegExp): value is Call {
  return value instanceof Call && value.callee instanceof Global && name.test(value.callee.name);
}

function tensorOf(value: unknown, storages: Storages): StoredTensor | undefined {
  const inner: unknown =
    isCallOf(value, /\._rebuild_parameter/) && Array.isArray(value.args) ? value.args[0] : value;
  if (!isCallOf(inner, /\._rebuild_tensor(_v2)?$/)) return undefined;
  const [storage, offset, shape, strides] = tensorArguments.safeParse(inner.args).data ?? [];
  const [, storageClass, key] = storageId.safeParse(storage?.id).data ?? [];
  const member = key === undefined ? undefined : storages(key);
  if (!shape || !storageClass || !member) throw damaged('A tensor is incomplete');
  const type = STORAGE_TYPES[storageClass.name] ?? storageClass.name;
  return {
    shape,
    read: async () => gather(await readBytes(await member.open()), { type, shape, strides, offset }),
  };
}

/** Every dictionary of named tensors, under the keys that lead to it. */
function stateDictsIn(value: unknown, storages: Storages, path: string[] = []): [string, StateDict][] {
  if (!(value instanceof Map) || path.length >= DEEPEST_DICTIONARY) return [];
  const tensors: StateDict = new Map();
  const nested: [string, StateDict][] = [];
  for (const [key, member] of value as Map<unknown, unknown>) {
    if (typeof key !== 'string') continue;
    const tensor = tensorOf(member, storages);
    if (tensor) tensors.set(key, tensor);
    else nested.push(...stateDictsIn(member, storages, [...path, key]));
  }
  return tensors.size > 0 ? [[path.join('.'), tensors], ...nested] : nested;
}

/** Its `state_dict`, or else its largest dictionary of tensors. */
function weightsIn(content: unknown, storages: Storages): StateDict {
  const found = stateDictsIn(content, storages);
  const chosen =
    found.find(([path]) => path === 'state_dict') ?? found.sort(([, a], [, b]) => b.size - a.size).at(0);
  if (!chosen)
    throw new Error(
      `it holds no dictionary of weights, but perhaps a whole pickled model. ${SAVE_STATE_DICT}`,
    );
  return chosen[1];
}

/** Before PyTorch 1.6: three pickles about the file, its content, the storages' keys, and then each with its length. */
export async function readLegacyTorchFile(blob: Blob): Promise<StateDict> {
  const { values, ids, end } = unpickleSeveral(await readBytes(blob, 0, LONGEST_LEGACY_PICKLES), 5);
  const types = new Map(
    ids.map(({ id }) => storageId.safeParse(id).data).map((id) => [id?.[2], id?.[1].name ?? '']),
  );
  const storages = new Map<unknown, Pick<SourceFile, 'open'>>();
  let offset = end;
  for (const key of z.array(z.string()).safeParse(values[4]).data ?? []) {
    const elementBytes = LEGACY_ELEMENT_BYTES.find(([name]) => name.test(types.get(key) ?? ''))?.[1];
    const start = offset + 8;
    if (!elementBytes || start > blob.size) throw damaged('A storage is missing');
    offset = start + elementBytes * getInt64(viewOf(await readBytes(blob, offset, start)), 0);
    if (!(offset >= start && offset <= blob.size)) throw damaged('A storage runs past the file');
    const part = blob.slice(start, offset);
    storages.set(key, { open: () => Promise.resolve(part) });
  }
  return weightsIn(values[3], (key) => storages.get(key));
}

/** The weights in a file of PyTorch's zip format. */
export async function readTorchFile(blob: Blob): Promise<StateDict> {
  const members = new Map(
    (await zipMembers(blob)).map((member) => [member.path.replace(/^[^/]*\//, ''), member]),
  );
  const pickle = members.get('data.pkl');
  if (!pickle) throw new Error('it is a zip, but not one that torch.save wrote');
  if (members.has('constants.pkl')) throw new Error(`it is a TorchScript program. ${SAVE_STATE_DICT}`);
  return weightsIn(unpickle(await readBytes(await pickle.open())), (key) => members.get(`data/${key}`));
}
