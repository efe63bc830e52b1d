import { npy } from './array-files';
import { png } from './image-files';
import { EPOCH_US, randomRows, scene } from './synthetic';

const INTERVAL_US = 40_000;
const timeOf = (start, frame) => start + frame * INTERVAL_US;

/** A frame_event folder of 64 × 48 frames. `rows` holds each interval's events. */
export function seeRecording(
  folder,
  { frames, start = EPOCH_US, gain = 0.1, hasShortNames = false, size = { width: 64, height: 48 } },
) {
  const files = {};
  const rows = [];
  for (let frame = 0; frame < frames; frame++) {
    const time = timeOf(start, frame);
    const name = hasShortNames ? time : `${time}_0_0_${time}_${time + 5000}`;
    files[`${folder}/${name}.png`] = png(scene(size.width, size.height, { shift: frame, gain }));
    if (frame === frames - 1) break;
    rows.push(randomRows(1500, { seed: frame, start: time, ...size }));
    files[`${folder}/${time}_${time + INTERVAL_US}.npy`] = npy(rows[frame]);
    files[`${folder}/${time}_${time + INTERVAL_US}_vis.png`] = png(scene(64, 48, { seed: 99 }));
  }
  return { files, rows };
}

/** Three recordings of five frames. The inputs' frames 1 to 4 and the reference's 2 to 4 are registered. */
export function seeGroup(group) {
  const recordings = [
    { name: 'clean', state: 'normal-light', gain: 1, start: EPOCH_US + 9e6, first: 2 },
    { name: 'dark', state: 'low-light', gain: 0.1, start: EPOCH_US, first: 1 },
    { name: 'glare', state: 'high-light', gain: 1.1, start: EPOCH_US + 5e6, first: 1 },
  ];
  const json = (entry) =>
    JSON.stringify(Object.fromEntries(recordings.map((each) => [each.name, entry(each)])));
  return Object.assign(
    {
      [`${group}/exposure_state.json`]: json(({ state }) => ({ exposure_state: state })),
      [`${group}/registrate_result.json`]: json(({ start, first }) => ({
        start_timestamp: timeOf(start, first),
        end_timestamp: timeOf(start, 4),
      })),
    },
    ...recordings.map(
      (each) => seeRecording(`${group}/${each.name}/frame_event`, { frames: 5, ...each }).files,
    ),
  );
}
