import { expect, test } from 'vitest';
import { DEFAULT_DEGRADATION } from '../contract/degradation';
import { UNWATCHED } from '../contract/task';
import { openEngine, settings } from '../testing/engine';
import { png } from '../testing/image-files';
import { scene } from '../testing/synthetic';

test("another frame's events lie on other edges, also where the camera's path crosses itself", async () => {
  const { engine, restore } = await openEngine({ 'a.png': png(scene(64, 48)) });
  await engine.open(2, { degradation: DEFAULT_DEGRADATION }, settings({ model: 'gain' }), UNWATCHED);
  const eventsOf = async (changes) =>
    (await restore({ model: 'gain', ...changes })).input.window.events.x.join();
  for (const frame of [0, 12, 6]) {
    const lenders = frame === 6 ? [18] : [6, 18];
    const allowed = [];
    for (const lender of lenders) allowed.push(await eventsOf({ frame: lender }));
    expect(allowed.includes(await eventsOf({ frame, ablation: 'foreign' })), `frame ${frame}`).toBe(true);
  }
});
