import { eventsOf } from '../../backends/backend';
import type { Pin } from '../../contract/case';
import type { ModelSummary } from '../../contract/messages';
import type { Settings } from '../../contract/settings';
import { eventsNpy, npyBlob } from '../../formats/npy/writer';
import type { SourceBlob } from '../../formats/source-file';
import type { Frame } from '../../imaging/frame';
import type { Context } from '../../worker/queue';
import { spanFor } from './excerpt';

/** The worker's interface for exports and cases. */
export class Keeping {
  constructor(private readonly context: Context) {}

  png(picture: 'input' | 'output' | 'reference' | Frame, description: object): Promise<Blob> {
    return this.context.run(async () => {
      const { pipeline } = this.context.parts;
      const { frame: input, reference } = pipeline.moment;
      const frame =
        picture === 'output'
          ? await pipeline.output()
          : typeof picture === 'string'
            ? { input, reference }[picture]
            : picture;
      if (!frame) throw new Error('This recording has no such picture.');
      const { encodePng } = await import('../../formats/image/writer');
      return new Blob([encodePng(frame, description)], { type: 'image/png' });
    });
  }

  voxelsNpy(request: Settings): Promise<Blob> {
    return this.context.run(async (task) => {
      const { channels, height, width, data } = await this.context.parts.pipeline.voxels(request, {}, task);
      return npyBlob(data, [channels, height, width]);
    });
  }

  eventsNpy(): Promise<Blob> {
    return this.context.run(() => {
      const { window } = this.context.parts.pipeline.moment;
      if ('frames' in window)
        throw new Error('This model’s events exist only as its grid. Export the voxels instead.');
      return Promise.resolve(eventsNpy(eventsOf(window)));
    });
  }

  /** As much of the recording as the frame's output depends on. */
  excerpt(request: Settings): Promise<{ excerpt: Blob; excerptFrame: number }> {
    return this.context.run(async (task) => {
      const { recording } = this.context.session;
      const span = await spanFor(recording, request, this.context.shelf.get(request.model).manifest, task);
      const { writeExcerpt } = await import('../../formats/excerpt/writer');
      return { excerpt: await writeExcerpt(recording, span, task), excerptFrame: request.frame - span.first };
    });
  }

  caseFile(pin: Pin): Promise<Blob> {
    return this.context.run(async () => {
      const { writeCaseFile } = await import('./case-file');
      return writeCaseFile(pin, this.context.shelf.stored(pin.case.settings.model));
    });
  }

  /** A model that comes with the case never replaces one of the user's own. */
  openCaseFile(file: SourceBlob): Promise<{ pin: Pin; models: ModelSummary[] }> {
    return this.context.run(async (task) => {
      const { pin, model } = await (await import('./case-file')).readCaseFile(file);
      if (model) pin.case.settings.model = await this.context.parts.desk.addGuest(model, task);
      return { pin, models: this.context.shelf.summaries() };
    });
  }
}
