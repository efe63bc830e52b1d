import type { Task } from '../../contract/task';
import { type Events, mergeEvents, sliceEvents } from '../../events/events';
import type { Frame } from '../../imaging/frame';
import type { Piece } from './stream';

const SAMPLE_EVENTS = 100_000;
/** A stream that announces frames but shows none in this many events is taken to have none. */
const EVENTS_BEFORE_FIRST_FRAME = 20_000_000;

/** The first events, and the first frame if one is expected: enough to infer the geometry from. */
export async function samplePieces(
  pieces: AsyncIterable<Piece>,
  expectsFrame: boolean,
  task: Task,
): Promise<{ sample: Events; frame?: Frame }> {
  const parts: Events[] = [];
  let count = 0;
  let frame: Frame | undefined;
  for await (const piece of pieces) {
    await task.step('Opening');
    if ('events' in piece) {
      if (count < SAMPLE_EVENTS) parts.push(sliceEvents(piece.events, 0, SAMPLE_EVENTS));
      count += piece.events.t.length;
    } else if (expectsFrame) {
      frame ??= await piece.readFrame();
    }
    if (count >= (expectsFrame && !frame ? EVENTS_BEFORE_FIRST_FRAME : SAMPLE_EVENTS)) break;
  }
  return { sample: mergeEvents(parts), frame };
}
