import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { EPOCH_US, randomRows, scene } from '../../src/testing/synthetic';

const INTERVAL_US = 40_000;
const STATES = { dark: 'low-light', clean: 'normal-light' };

/** A SEE-600K root with six files for each of a group's frames. Its groups are hard links, so it takes little room. */
export function writeSeeRoot(root, { groups, frames }) {
  const times = Array.from({ length: frames }, (_, frame) => EPOCH_US + frame * INTERVAL_US);
  const picture = png(scene(64, 48));
  const files = times.flatMap((time) => [
    [`${time}_0_0_${time}_${time + 5000}.png`, picture],
    [`${time}_${time + INTERVAL_US}_vis.png`, picture],
    [`${time}_${time + INTERVAL_US}.npy`, npy(randomRows(1500, { start: time }))],
  ]);
  const json = (entry) =>
    JSON.stringify(Object.fromEntries(Object.entries(STATES).map(([name, state]) => [name, entry(state)])));
  for (let group = 0; group < groups; group++) {
    for (const name of Object.keys(STATES)) {
      const folder = join(root, `group-${group}`, name, 'frame_event');
      const first = join(root, 'group-0', 'dark', 'frame_event');
      mkdirSync(folder, { recursive: true });
      for (const [file, bytes] of files) {
        if (folder === first) writeFileSync(join(folder, file), bytes);
        else linkSync(join(first, file), join(folder, file));
      }
    }
    const span = { start_timestamp: times[0], end_timestamp: times.at(-1) };
    writeFileSync(
      join(root, `group-${group}`, 'registrate_result.json'),
      json(() => span),
    );
    writeFileSync(
      join(root, `group-${group}`, 'exposure_state.json'),
      json((state) => ({ exposure_state: state })),
    );
  }
  return root;
}
