import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { filesIn } from '../../src/testing/drops';
import { dataPath, expect, test } from '../support/app';

/** The answers to the questions that a case allows, and the refusals that it wants. */
const ANSWERS = { 'float-milliseconds': 'Milliseconds' };
const REFUSALS = {
  'label-file-as-events': /labels, not events.*polarity/,
  'camera-raw-thumbnail': /camera raw file\. Develop it to PNG or TIFF/,
  'broken-events-beside-frames': /events\.txt could not be read: it is empty/,
};

function eventFacts(page) {
  return page.evaluate(async () => {
    const { t, x, y, p } = await window.evlux.events();
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    return {
      events: t.length,
      on: sum(p),
      sum_x: sum(x),
      sum_y: sum(y),
      first_t_us: t[0],
      last_t_us: t.at(-1),
    };
  });
}

async function windowCount(app, settings) {
  await app.call('set', settings);
  return Number(/([\d,]+) in /.exec(await app.pane('Events').innerText())[1].replaceAll(',', ''));
}

async function checkPixels(app, name, { width, height, pixels, sum_rgb: sums, tolerance = 0 }) {
  const rgb = await app.pixels('Input');
  const off = Object.entries(pixels).flatMap(([place, colour]) => {
    const [x, y] = place.split(',').map(Number);
    return colour.map((value, channel) => Math.abs(rgb[3 * (y * width + x) + channel] - value));
  });
  const meansOff = sums.map(
    (sum, channel) =>
      Math.abs(rgb.reduce((total, value, i) => total + (i % 3 === channel) * value, -sum)) / width / height,
  );
  expect.soft(Math.max(...off, ...meansOff), name).toBeLessThanOrEqual(tolerance);
}

/** Each key of a case's `right`, as the app gives it. */
function measures(app, name, right) {
  const events = (key) => async () => (await eventFacts(app.page))[key];
  const info = (key) => async () => (await app.call('info'))[key];
  return {
    ...Object.fromEntries(
      ['events', 'on', 'sum_x', 'sum_y', 'first_t_us', 'last_t_us'].map((key) => [key, events(key)]),
    ),
    frame_count: info('frames'),
    width: info('width'),
    height: info('height'),
    size: async () => Object.values((await app.call('recording')).sensor).join('x'),
    has_reference: async () => (await app.call('recording')).hasReference,
    events_in_window_of_frame_2: () => windowCount(app, { frame: 2 }),
    async most_events_for_frame_0() {
      const count = await windowCount(app, { windowLength: 1.05 });
      await app.call('set', { windowLength: 1 });
      return Math.max(count, right.most_events_for_frame_0);
    },
    async brightness() {
      await app.call('set', { brightness: 'reference' });
      return Number(await app.exactB.inputValue());
    },
    async submission_frames() {
      await app.openLab('Keep');
      const times = Object.keys(unzipSync((await app.download('Submission zip')).bytes)).map(
        (path) => /\d{16}/.exec(path)[0],
      );
      const first = Object.keys(unzipSync(readFileSync(dataPath(`awkward/${name}/eval.zip`))))[0];
      return times.map((time) => (time - /\d{16}/.exec(first)[0]) / 40_000);
    },
  };
}

/** Checked here in other ways, or in src/formats/awkward.test.ts. */
const OTHER_KEYS = /^(or_.*|message|each|pixels|sum_rgb|tolerance|frame_times_us)$/;

test('every awkward drop gives its right result', async ({ baseline: app, page }) => {
  const cases = Object.entries(JSON.parse(readFileSync(dataPath('awkward/expected.json'), 'utf8')));
  // The graphs are in src/models/import/interfaces.test.ts.
  for (const [name, { right }] of cases.filter(([each]) => !each.startsWith('onnx-'))) {
    // With both frames and events, so that the case does not join it.
    await app.open(filesIn(dataPath('awkward/overlapping-event-files')));
    const opening = app.open(filesIn(dataPath(`awkward/${name}`)));
    if (REFUSALS[name]) {
      await expect(opening).rejects.toThrow(REFUSALS[name]);
      continue;
    }
    if (ANSWERS[name]) {
      await expect(opening).rejects.toThrow(right.or_asks);
      await app.button(ANSWERS[name]).click();
    } else await opening;
    for (const [variable, facts] of Object.entries(right.each ?? {})) {
      await app.call('correct', 'variable', variable);
      expect
        .soft({ ...(await eventFacts(page)), frame_count: (await app.call('info')).frames }, name)
        .toEqual(facts);
    }
    if (right.pixels) await checkPixels(app, name, right);
    const measure = measures(app, name, right);
    for (const key of Object.keys(right).filter((each) => !OTHER_KEYS.test(each)))
      expect.soft(await measure[key](), `${name}: ${key}`).toEqual(right[key]);
  }
});
