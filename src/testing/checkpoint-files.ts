import { readFileSync } from 'node:fs';
import { readOnnxInfo } from '../backends/onnx/info';
import { zip } from './array-files';
import { join, pack, sized, u32 } from './bytes';

/** NumPy's legacy RandomState(seed).uniform(-1, 1): MT19937, with two draws a number. */
export function numpyUniform(seed, count) {
  const state = new Uint32Array(624).fill(seed);
  for (let i = 1; i < 624; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  let at = 0;
  const draw = () => {
    const mixed = (state[at] & 0x80000000) | (state[(at + 1) % 624] & 0x7fffffff);
    let bits = state[(at + 397) % 624] ^ (mixed >>> 1) ^ (mixed & 1 ? 0x9908b0df : 0);
    state[at] = bits;
    at = (at + 1) % 624;
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  };
  return new Float64Array(count).map(() => (2 * ((draw() >>> 5) * 2 ** 26 + (draw() >>> 6))) / 2 ** 53 - 1);
}

const product = (lengths) => lengths.reduce((count, length) => count * length, 1);

/** Weights that restore nothing, by the recipe of EvLCD's golden case, for rows of key and shape. */
export function seededWeights(rows) {
  return rows.map(([key, shape], seed) => {
    const isGain = shape.length === 1 || /rescale$|temperature$/.test(key);
    const spread = Math.sqrt(product(shape.slice(1)));
    const convert = key.endsWith('bias') ? (u) => 0.1 * u : isGain ? (u) => 1 + 0.2 * u : (u) => u / spread;
    return { key, shape, values: Float32Array.from(numpyUniform(seed, product(shape)), convert) };
  });
}

/** The keys and shapes that one of the bundled architectures needs. */
export function parameterRows(id) {
  const { stages } = JSON.parse(readFileSync(`models/${id}/model.json`, 'utf8'));
  const rows = stages
    .flatMap((stage) => stage.steps ?? stage)
    .flatMap(({ graph, weights = '' }) =>
      readOnnxInfo(readFileSync(`models/${id}/${graph}`))
        .initializers.filter(({ location }) => location)
        .map(({ location, shape }) => [`module.${weights}${location}`, shape]),
    );
  return [...new Map(rows)];
}

const bytesOf = ({ values }) => new Uint8Array(values.buffer);

export function safetensors(weights) {
  let end = 0;
  const entries = weights.map(({ key, shape, values }) => {
    end += values.byteLength;
    return [key, { dtype: 'F32', shape, data_offsets: [end - values.byteLength, end] }];
  });
  const header = JSON.stringify({ __metadata__: { format: 'pt' }, ...Object.fromEntries(entries) });
  return join(pack('i8', [header.length]), header, weights.map(bytesOf));
}

const text = (value) => ['X', sized(value)];
const integer = (value) => ['J', u32(value)];
const tuple = (...items) => ['(', items, 't'];
const call = (module, name, ...args) => [`c${module}\n${name}\n`, tuple(args), 'R'];

/** As a trainer on a GPU saves it, with other objects beside the weights. */
export function torchCheckpoint(weights) {
  const tensor = ({ shape, values }, index) => {
    const storage = tuple(
      text('storage'),
      'ctorch\nFloatStorage\n',
      text(String(index)),
      text('cuda:0'),
      integer(values.length),
    );
    const strides = shape.map((_, axis) => integer(product(shape.slice(axis + 1))));
    return call(
      'torch._utils',
      '_rebuild_tensor_v2',
      storage,
      'Q',
      integer(0),
      tuple(shape.map(integer)),
      tuple(strides),
      '\x89',
    );
  };
  const pickle = join(
    '\x80\x02}(',
    [
      text('best'),
      call('numpy.core.multiarray', 'scalar', call('numpy', 'dtype', text('f8')), text('12345678')),
    ],
    [text('config'), 'cmy_project.options\nConfig\n)\x81}', text('lr'), integer(1), 'sb'],
    [
      text('state_dict'),
      call('collections', 'OrderedDict'),
      '(',
      weights.map((each, index) => [text(each.key), tensor(each, index)]),
      'u',
    ],
    'u.',
  );
  const storages = weights.map((each, index) => [`archive/data/${index}`, bytesOf(each)]);
  return zip({ 'archive/data.pkl': pickle, ...Object.fromEntries(storages) }, 0);
}
