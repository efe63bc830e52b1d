import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, randomRows, scene } from '../../src/testing/synthetic';
import { engineWorker, expect } from './app';
import { LOPSIDED_MODEL } from './systems';

/** Two stills with events, and a model that takes them. */
export async function openWork(app) {
  const stills = [0, 1].flatMap((seed) => [
    [`${seed}.png`, png(scene(40, 30, { seed, gain: 0.2 }))],
    [`${seed}.npy`, npy(randomRows(300, { seed, width: 40, height: 30 }))],
  ]);
  await app.open({ ...LOPSIDED_MODEL, ...Object.fromEntries(stills) });
  await app.call('set', { frame: 1, views: 4, match: 'gain' });
}

/** Drags B to one place twice: in peace, and with `disturb` done to the engine's worker half way. */
export async function expectSamePictureDespite(app, disturb, notice) {
  const { page } = app;
  const brightness = await app.drag(0.7);
  const { rgb } = await app.call('output');
  const box = await app.slider.boundingBox();
  const moveTo = (share) => page.mouse.move(box.x + share * box.width, box.y + box.height / 2, { steps: 5 });
  await page.mouse.down();
  await moveTo(0.2);
  await disturb(await engineWorker(page));
  await moveTo(0.4);
  await moveTo(0.7);
  await page.mouse.up();
  await expect(page.getByRole('status')).toContainText(notice);
  await expect(app.readout('Achieved mean')).toHaveText(/\d/);
  await expect(app.pane('Output')).toContainText(`B ${brightness.toFixed(3)} · 4 passes`);
  const shown = await app.pixels('Output');
  await expect(page.locator('[data-shown-frame]')).toHaveAttribute('data-shown-frame', '1');
  await expect(app.alert).toBeHidden();
  await app.button('Dismiss the notice').click();
  return largestDifference(shown, rgb);
}
