import { anchoredGrid, anchorOf } from '../events/anchored';
import { surveyDifference, synthesise } from '../events/synthesis';
import { voxelise } from '../events/voxels';
import { expose } from '../imaging/exposure';
import { planesOf, rgbOf, wholeOf } from '../imaging/frame';
import { MATCH_METHODS, quantise, solveTone } from '../imaging/mean-matching';
import { eventsOf, paint, randomRows, rowsOf, seededRandom } from './synthetic';

const ABOUT = {
  purpose:
    'Inputs and the outputs that the app gives, for what the trainer implements too. src/trainer-twins.test.ts holds the app to them, and rewrites the file under EVLUX_UPDATE_FIXTURES=1.',
  events: 'Rows of t (microseconds), x, y, p (1 for ON), in time order.',
  pictures: '8-bit RGB, interleaved, row by row. A case names its picture.',
  grids: 'Channel, row, column, at the size of `sensor`. Floats are rounded to 6 digits.',
  anchored: '`window` is the usual one, before it is widened to hold `exposure`. Both include their ends.',
  synthesis:
    '`threshold` is the one that the app picks from `before`, in levels of (R + G + B) / 3. The order of events of one time does not matter.',
  darkening: 'Without noise: 255 (k (v / 255) ^ 1.6) ^ (1 / 1.6), clipped and rounded.',
  matching:
    'The input is the picture / 255 × `scale` + `offset`, so that it leaves [0, 1] as a network may. v = clip(input, 0, ceiling) ^ gamma is shown as clip(lift + (1 - lift) min(1, gain v / (1 + shoulder v)) + shift). A mean within 2e-4 of B is left as it is. Allow one level in `rgb`.',
};
const SENSOR = { width: 4, height: 3 };

function pictures() {
  const picture = (seed, width, height, levelOf) => {
    const random = seededRandom(seed);
    const frame = paint(width, height, (x, y) => [0, 1, 2].map(() => levelOf(random, x, y)));
    return { width, height, rgb: [...rgbOf(frame)] };
  };
  return {
    dark: picture(1, 8, 6, (random) => random(40)),
    darkLater: picture(2, 8, 6, (random) => random(40)),
    bright: picture(3, 8, 6, (random, x) => (x === 0 ? 255 : 60 + random(196))),
    brightLater: picture(4, 8, 6, (random) => 100 + random(120)),
    largelyBlack: picture(5, 8, 6, (random, _, y) => (y === 0 ? random(90) : 0)),
    black: picture(6, 2, 2, () => 0),
    // Over 1,000 values, so that one lies above the 99.9th percentile.
    oneHighlight: picture(7, 20, 18, (random, x, y) => (x + y === 0 ? 140 + random(116) : 2 + random(30))),
  };
}

export function twinInputs() {
  const edgeRows = [1000, 2000, 2500, 3000, 3500, 4000, 5000].map((t, i) => [t, i % 4, 1, 1]);
  const busyRows = Array.from({ length: 40 }, (_, i) => [3010 + 3 * i, 3, 2, 1]);
  const events = [...randomRows(260, { ...SENSOR, start: 700, gap: 36 }), ...edgeRows, ...busyRows];
  const spec = { bins: 16, exposure: { bins: 8, thresholds: [0.15, 0.35] }, counts: true };
  const range = (from, to) => ({ from, to });
  const matchings = [
    ['dark', 0.45],
    ['dark', 0.9],
    ['bright', 0.3],
    ['largelyBlack', 0.4],
    ['largelyBlack', 0.1],
    ['black', 0.4],
    ['oneHighlight', 0.5],
    ['bright', 0.5, 1.5, -0.4],
  ];
  return {
    about: ABOUT,
    sensor: SENSOR,
    events: events.sort((a, b) => a[0] - b[0]),
    pictures: pictures(),
    anchored: [
      { spec, window: range(1000, 5000), exposure: range(2000, 4000) },
      { spec, window: range(1000, 4200), exposure: range(3000, 3000) },
      { spec, window: range(2600, 3300), exposure: range(1501, 4000) },
      { spec: { bins: 6 }, window: range(2000, 4000), exposure: range(2000, 4000) },
    ],
    voxels: ['sign', 'sum', 'bilinear'].map((rule) => ({ spec: { rule, bins: 7, scale: 1 } })),
    synthesis: ['dark', 'bright'].map((before) => ({
      before,
      after: `${before}Later`,
      range: range(1000, 41_000),
    })),
    darkening: [0.125, 0.003, 2].map((k) => ({ picture: 'bright', k })),
    matching: MATCH_METHODS.flatMap((method) =>
      matchings.map(([picture, brightness, scale = 1, offset = 0]) => ({
        method,
        picture,
        brightness,
        scale,
        offset,
      })),
    ),
  };
}

const rounded = (value) => Number(value.toPrecision(6)) + 0;

/** The cases, each with what the app makes of it. */
export function withOutputs(inputs) {
  const events = eventsOf(inputs.events);
  const region = wholeOf(inputs.sensor);
  const frameOf = (name) => {
    const { width, height, rgb } = inputs.pictures[name];
    return paint(width, height, (x, y) => rgb.slice(3 * (y * width + x), 3 * (y * width + x + 1)));
  };
  const outputs = {
    anchored: ({ spec, window, exposure }) => ({
      grid: Array.from(anchoredGrid(events, anchorOf(exposure, window, events), spec, region), rounded),
    }),
    voxels: ({ spec }) => ({ grid: Array.from(voxelise(events, spec, region), rounded) }),
    synthesis({ before, after, range }) {
      const difference = surveyDifference(frameOf(before), frameOf(after), range);
      return { threshold: difference.step / 3, events: rowsOf(synthesise(difference)) };
    },
    darkening: ({ picture, k }) => ({
      rgb: [...rgbOf(expose(frameOf(picture), { stops: Math.log2(k), noise: 0 }, 0))],
    }),
    matching({ method, picture, brightness, scale, offset }) {
      const frame = frameOf(picture);
      const planes = planesOf(frame, wholeOf(frame)).map((value) => value * scale + offset);
      const tone = solveTone(planes, method, brightness);
      return {
        tone: Object.fromEntries(Object.entries(tone).map(([name, value]) => [name, rounded(value)])),
        rgb: [...rgbOf(quantise(planes, frame, tone))],
      };
    },
  };
  const cases = Object.entries(outputs).map(([kind, outputOf]) => [
    kind,
    inputs[kind].map((each) => ({ ...each, output: outputOf(each) })),
  ]);
  return { ...inputs, ...Object.fromEntries(cases) };
}
