import { readFileSync } from 'node:fs';
import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, paint, randomRows, scene } from '../../src/testing/synthetic';
import { expect, meanOf, test } from '../support/app';

const fixture = (name) => `e2e/fixtures/${name}`;

test('PNG, WebP and JPEG give their stored values, whatever gamma, profile or alpha they carry', async ({
  baseline: app,
}) => {
  for (const [name, expected] of [
    ['tagged.png', 'pattern.rgb'],
    ['tagged.webp', 'pattern.rgb'],
    ['tagged.jpg', 'tagged-jpg.rgb'],
  ]) {
    await app.pick(fixture(name));
    expect(largestDifference(await app.pixels('Input'), readFileSync(fixture(expected))), name).toBe(0);
  }
});

test('MP4, MOV and WebM give each frame in any order, upright, with synthesised events', async ({
  baseline: app,
}) => {
  for (const [name, width, height] of [
    ['clip.webm', 48, 32],
    ['clip.mp4', 48, 32],
    ['turned.mov', 32, 48],
  ]) {
    await app.pick(fixture(name));
    expect(await app.call('info'), name).toMatchObject({ width, height, frames: 12 });
    for (const frame of [11, 3, 4, 0, 7]) {
      await app.call('set', { frame });
      expect(
        Math.abs((await app.pixels('Input'))[1] - (20 + 16 * frame)),
        `${name} ${frame}`,
      ).toBeLessThanOrEqual(3);
    }
    await expect(app.pane('Events')).toContainText('synthesised');
    const { t, p } = await app.call('events', 600_000, 800_000);
    await expect(app.pane('Events')).toContainText(`${t.length.toLocaleString('en')} in`);
    expect(new Set(p)).toEqual(new Set([1]));
  }
});

test('any size works, and padding never shows', async ({ app }) => {
  await app.call('set', { brightness: 0.5 });
  for (const [width, height] of [
    [1, 1],
    [3, 50],
    [37, 29],
    [65, 8],
  ]) {
    await app.open({ 'flat.png': png(paint(width, height, () => [30, 30, 30])) });
    const { rgb, ...size } = await app.call('output');
    expect([size, rgb.length]).toEqual([{ width, height }, 3 * width * height]);
    expect(Math.max(...rgb) - Math.min(...rgb), `${width} × ${height}`).toBeLessThan(16);
    expect(rgb.every((value, i) => value === rgb[i - (i % 3)])).toBe(true);
  }
});

test('a large frame shows progress, can be cancelled and resumed, and has no seams', async ({
  app,
  page,
}) => {
  // Too large for one piece. Repeating every 96 pixels, the output has to repeat too, across the joins.
  const { rgba } = scene(96, 96, { gain: 0.1 });
  const tiled = paint(1920, 1152, (x, y) => rgba.subarray(4 * ((y % 96) * 96 + (x % 96))).subarray(0, 3));
  const opening = app.open({ 'large.png': png(tiled) }).catch((error) => error.message);
  await expect(page.getByRole('progressbar', { name: 'Restoring' })).toBeVisible();
  await app.button('Cancel').dispatchEvent('click');
  expect(await opening).toContain('Cancelled');
  await expect(app.pane('Output')).toContainText('Not restored');
  await app.button('Try again').click();
  const seam = await page.evaluate(async () => {
    const { rgb, width, height } = await window.evlux.output();
    let largest = 0;
    for (let y = 192; y < height - 96; y++) {
      for (let i = 3 * (y * width + 192); i < 3 * (y * width + width - 96); i++) {
        largest = Math.max(
          largest,
          Math.abs(rgb[i] - rgb[i - 3 * 96]),
          Math.abs(rgb[i] - rgb[i - 3 * 96 * width]),
        );
      }
    }
    return largest;
  });
  expect(seam).toBeLessThanOrEqual(1);
});

test('a frame beyond the limits is restored at a reduced size, and says so', async ({ baseline: app }) => {
  await app.open({ 'wide.png': png(scene(16_384, 8)) });
  await expect(app.pane('Input')).toContainText('8192×4, reduced from 16384×8');
});

test('an unreadable file is named with its cause, and the open recording stays as it was', async ({
  baseline: app,
}) => {
  await app.pick(fixture('clip.webm'));
  await app.call('set', { frame: 4 });
  const before = await app.pixels('Output');
  const cut = (name, share) =>
    readFileSync(fixture(name)).subarray(0, share * readFileSync(fixture(name)).length);
  for (const [files, message] of [
    [{ 'cut.png': cut('tagged.png', 0.7) }, /cut\.png could not be read: the image is damaged/],
    [
      { 'rotten.png': png(scene(64, 48)).map((byte, i) => (i === 900 ? byte ^ 16 : byte)) },
      /rotten\.png could not be read: the image is damaged/,
    ],
    [{ 'cut.jpg': cut('tagged.jpg', 0.9) }, /cut\.jpg could not be read: the image is damaged/],
    [{ 'cut.webp': cut('tagged.webp', 0.3) }, /cut\.webp could not be read: the image is damaged/],
    [{ 'cut.mp4': cut('clip.mp4', 0.3) }, /cut\.mp4 could not be read: .*cut short/],
    [{ 'old.mp4': cut('old-codec.mp4', 1) }, /old\.mp4 could not be read: .*codec.*ffmpeg/],
    [
      { '<img src=x onerror=alert(1)>.aedat4': '' },
      /<img src=x onerror=alert\(1\)>\.aedat4 could not be read: it is empty/,
    ],
    [
      { 'a.png': png(scene(64, 48)), 'a.npy': npy(randomRows(9)).subarray(0, 30) },
      /a\.npy could not be read/,
    ],
  ]) {
    await expect(app.open(files)).rejects.toThrow(message);
    await expect(app.alert).toContainText(message);
    expect(await app.call('info')).toMatchObject({ frames: 12 });
    expect(largestDifference((await app.call('output')).rgb, before)).toBe(0);
  }
  await app.button('Next frame').click();
  await expect(app.alert).toBeHidden();
});

test('Degrade turns a photo into a test case, and gives the photo back', async ({ app, page }) => {
  await app.open({ 'a.png': png(scene(64, 48)), 'b.png': png(scene(60, 40, { seed: 2 })) });
  await app.button('Next frame').click();
  await page.waitForSelector('[data-shown-frame="1"]');
  const original = await app.pixels('Input');
  await app.button('Degrade').click();
  await page.getByRole('slider', { name: 'Exposure (stops)' }).fill('-3.2');
  await expect(app.pane('Input')).toContainText('degraded, −3.2 stops');
  await expect(app.pane('Events')).toContainText('simulated');
  expect(largestDifference(await app.pixels('Reference'), original)).toBe(0);
  expect(meanOf(await app.pixels('Input'))).toBeCloseTo(meanOf(original) / 4, 2);

  const eventsWith = async (options) => {
    await app.call('degrade', options);
    return app.call('events', 400_000, 480_000);
  };
  const seeded = await eventsWith({ dvs_emulator_seed: 5 });
  expect(await eventsWith({ dvs_emulator_seed: 6 })).not.toEqual(seeded);
  expect(await eventsWith({ dvs_emulator_seed: 5 })).toEqual(seeded);
  expect((await eventsWith({ motion: 0, shot_noise_rate_hz: 0, leak_rate_hz: 0 })).t).toHaveLength(0);
  await expect(app.call('degrade', { stops: -13 })).rejects.toThrow('stops must be a number from -12 to 7');

  await page.getByRole('switch', { name: 'Degrade this recording' }).click();
  await expect(app.pane('Reference')).toBeHidden();
  await app.call('info');
  expect(largestDifference(await app.pixels('Input'), original)).toBe(0);
});
