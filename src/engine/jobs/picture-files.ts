/** Restores frames into PNG files. */
import type { Settings } from '../../contract/settings';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import type { Frame } from '../../imaging/frame';
import type { Engine } from '../engine';
import { describeFrame, describeOutput, describeRun } from '../exports/description';
import { eachFrame } from './each-frame';
import type { Part } from './scored-frames';

/** `pathOf` gives a frame's file, below the folder or zip. */
export type PicturePart = Part & { pathOf(frame: number): string };

export type PictureFile = { path: string; fraction: number } & (
  | { picture: Frame; description: object; isReduced: boolean }
  | { problem: string }
);

export async function* pictureFiles(
  engine: Engine,
  parts: PicturePart[],
  settings: Settings,
  task: Task,
): AsyncGenerator<PictureFile, void, void> {
  const model = engine.library.summary(settings.model);
  for await (const { part, frame, fraction, restore } of eachFrame(engine, parts, [settings], task)) {
    const file = { path: part.pathOf(frame), fraction };
    try {
      const [{ input, summary, output }] = await restore();
      const description = {
        ...describeFrame(input.summary),
        ...describeRun(model, settings, engine.backend.kind, summary),
        ...describeOutput(summary),
      };
      yield {
        ...file,
        picture: await output.read(),
        description,
        isReduced: input.summary.reducedFrom !== undefined,
      };
    } catch (error) {
      if (isCancellation(error)) throw error;
      yield { ...file, problem: `${part.pair.label}, frame ${frame}: ${messageOf(error)}` };
    }
  }
}
