import { npy } from './array-files';
import { png } from './image-files';

/** A moving scene as a user would have it: frames, their times, and one file of events. */
export function filesOfScene({ frames, times, events: { t, x, y, p } }) {
  return {
    ...Object.fromEntries(frames.map((frame, index) => [`frames/${index}.png`, png(frame)])),
    'timestamps.txt': times.join('\n'),
    'events.npy': npy(Array.from(t, (time, i) => [time, x[i], y[i], p[i]])),
  };
}
