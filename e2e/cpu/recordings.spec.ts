import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { filesUnder } from '../../src/testing/shared-data';
import { largestDifference } from '../../src/testing/synthetic';
import { dataPath, expect, meanOf, test } from '../support/app';

for (const [path, frames, origin] of [
  ['events/aedat4/davis346_lab.aedat4', 3, 'recorded'],
  ['events/derived/see-layout', 3, 'recorded'],
  ['events/frames+txt/hdrev-real', 3, 'recorded'],
  ['images/dark-clips/arid/Sit_2_3.mp4', 60, 'synthesised from the frames'],
]) {
  test(`${path} opens, plays and follows the slider`, async ({ app, page }) => {
    await app.pick(dataPath(path));
    await expect(app.pane('Events')).toContainText(origin);
    expect((await app.call('info')).frames).toBeGreaterThanOrEqual(frames);
    const first = await app.pixels('Output');

    await app.button('Play').click();
    await page.waitForSelector('[data-shown-frame="2"]');
    await app.button('Pause').click();
    await page.getByRole('slider', { name: 'Frame' }).fill('1');
    await page.waitForSelector('[data-shown-frame="1"]');
    expect(largestDifference(await app.pixels('Output'), first)).toBeGreaterThan(5);
    expect(meanOf(await app.pixels('Events'))).toBeGreaterThan(0.001);

    for (const share of [0.2, 0.7]) {
      const brightness = await app.drag(share);
      await expect(app.pane('Output')).toHaveAttribute('aria-busy', 'false');
      expect(Math.abs(meanOf(await app.pixels('Output')) - brightness)).toBeLessThan(0.005);
    }
    await expect(app.alert).toBeHidden();
  });
}

const REFUSED = {
  'es/generic.es': /Event Stream/,
  'derived/lab_prophesee_ecf.hdf5': /ECF/,
  'aedat2/davis346_header_only.aedat': /holds no events/,
};

test('every file in expected.json gives its exact events and frames', async ({ baseline: app, page }) => {
  const expected = JSON.parse(readFileSync(dataPath('events/expected.json'), 'utf8'));
  const files = Object.entries(expected).filter(([, facts]) => facts.events !== undefined);
  expect(files.length).toBeGreaterThan(35);
  for (const [path, facts] of files) {
    await app.pick(dataPath(`events/${path}`));
    if (REFUSED[path]) {
      await expect(app.alert).toContainText(basename(path));
      await expect(app.alert).toContainText(REFUSED[path]);
      continue;
    }
    const found = await page.evaluate(async () => {
      const { t, x, y, p } = await window.evlux.events();
      const { name, frames } = await window.evlux.recording();
      const sum = (values, less = 0) => values.reduce((total, value) => total + (value - less), 0);
      const times = { first_t_us: t[0], last_t_us: t.at(-1), sum_t_minus_first_us: sum(t, t[0]) };
      return {
        name,
        frame_count: frames,
        events: t.length,
        on: sum(p),
        sum_x: sum(x),
        sum_y: sum(y),
        ...times,
      };
    });
    const stated = Object.entries(facts).filter(([key]) => key in found);
    expect
      .soft(found, path)
      .toMatchObject({ name: basename(path), frame_count: 0, ...Object.fromEntries(stated) });
  }
});

test('frames within real recordings have their exact pixels, colour included', async ({ baseline: app }) => {
  const expected = JSON.parse(readFileSync(dataPath('events/expected.json'), 'utf8'));
  const sumsOf = (rgb) =>
    [2, 1, 0].map((colour) => rgb.reduce((sum, value, i) => (i % 3 === colour ? sum + value : sum), 0));
  await app.pick(dataPath('events/derived/colour_bgr.aedat4'));
  expect(sumsOf(await app.pixels('Input'))).toEqual(
    expected['derived/colour_bgr.aedat4'].frames[0].sum_b_g_r,
  );

  const { pixel_sum: grey } = expected['aedat4/davis346_lab.aedat4'].frames[1];
  const windows = new Set();
  for (const name of [
    'lab_zstd_no_table.aedat4',
    'lab_monash.h5',
    'lab_mvsec.hdf5',
    'lab_dvs_msgs_lz4.bag',
  ]) {
    await app.pick(dataPath(`events/derived/${name}`));
    await app.call('set', { frame: 1 });
    expect(sumsOf(await app.pixels('Input')), name).toEqual([grey, grey, grey]);
    windows.add(await app.pane('Events').innerText());
  }
  expect([...windows]).toEqual([expect.stringContaining('73,371')]);
});

test('real folders pair every frame with its events', async ({ baseline: app }) => {
  for (const [folder, counts] of Object.entries({
    'frames+mat/esl-cups': ['42,778', '30,779'],
    // The first frame has two files, and one is a part of the other.
    'frames+mat/ni-joint': ['47,356', '2,965'],
    'frames+txt/esl-camerashake': ['18,089'],
  })) {
    await app.pick(dataPath(`events/${folder}`));
    for (const [frame, count] of counts.entries()) {
      await app.call('set', { frame });
      await expect(app.pane('Events')).toContainText(count);
    }
  }
  const { x, y } = await app.call('events');
  expect([x, y].map((values) => values.reduce((sum, value) => sum + value, 0))).toEqual([
    2_479_294, 1_783_196,
  ]);

  await app.pick(dataPath('events/rpg-text/slider_depth'));
  expect(await app.call('recording')).toMatchObject({
    frames: 6,
    census: { count: 50_000 },
    notes: [expect.stringContaining('81 missing frames')],
  });
});

test('real stills never get events made between them, and real frames do', async ({ baseline: app }) => {
  for (const folder of [
    'pairs-test/lol-eval15',
    'pairs-train/lol-our485',
    'photos/kodak24',
    'photos/urban100',
  ]) {
    await app.pick(dataPath(`images/${folder}`));
    expect(await app.call('recording'), folder).toMatchObject({ isSequence: false, eventOrigin: 'none' });
  }
  await app.pick(...['22.png', '23.png'].map((name) => dataPath(`images/pairs-test/lol-eval15/low/${name}`)));
  expect((await app.call('events')).t).toHaveLength(0);

  for (const folder of ['frames+txt/hdrev-real', 'frames+npy/hdrev-dim', 'rpg-text/slider_depth/images']) {
    await app.pick(...filesUnder(dataPath(`events/${folder}`)).filter((path) => /\.(png|jpg)$/.test(path)));
    expect(await app.call('recording'), folder).toMatchObject({
      isSequence: true,
      eventOrigin: 'synthesised',
    });
  }
});
