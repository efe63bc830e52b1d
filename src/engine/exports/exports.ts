/** One frame's pictures and arrays as files. */
import { eventsOf } from '../../backends/backend';
import type { Settings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import { encodePng } from '../../formats/image/writer';
import { eventsNpy, npyBlob } from '../../formats/npy/writer';
import type { Frame } from '../../imaging/frame';
import type { Engine } from '../engine';
import { voxelsOf } from '../inspection';

export type ExportSpec =
  | { kind: 'voxels' | 'events' }
  | { kind: 'png'; picture: 'input' | 'output' | 'reference' | Frame; description: object; dpi?: number };

export async function exportFile(
  engine: Engine,
  settings: Settings,
  spec: ExportSpec,
  task: Task,
): Promise<Blob> {
  const { input } = (await engine.restorer.read(engine.recording, settings, task)).frame;
  if (spec.kind === 'png') {
    const picture =
      spec.picture === 'output' ? await (await engine.restore(settings, task)).output.read() : spec.picture;
    const frame = typeof picture === 'string' ? input[picture === 'input' ? 'frame' : picture] : picture;
    if (!frame) throw new Error('This recording has no such picture.');
    return new Blob([encodePng(frame, spec.description, spec.dpi)], { type: 'image/png' });
  }
  if (spec.kind === 'voxels') {
    const { channels, height, width, data } = await voxelsOf(engine, settings, task);
    return npyBlob(data, [channels, height, width]);
  }
  if ('frames' in input.window)
    throw new Error('This model’s events exist only as its grid. Export the voxels instead.');
  return eventsNpy(eventsOf(input.window));
}
