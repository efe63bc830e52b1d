import type { PaneView, Pictures } from '../contract/messages';
import type { RestoreSettings } from '../contract/settings';
import { isCancellation, messageOf, type Task } from '../contract/task';
import { WITHOUT_EVENTS } from '../contract/view-settings';
import type { Engine } from '../engine/engine';
import { type FrameInput, scorableReference } from '../engine/frame-input';
import { errorMap, eventMap } from '../engine/inspection';
import { OtherRestorer } from '../engine/other-picture';
import type { Result } from '../engine/restorer';
import { sameSize } from '../imaging/frame';
import { clippingOf } from '../imaging/inspection';
import { pixelScores } from '../metrics/scores';
import { needsFrames } from '../models/values';
import { toPicture } from './pictures';

/** They cost a readback, so none is made unasked. Without a reference, the output is compared with the input. */
async function overlaysOf(
  { input, output }: Result,
  view: PaneView,
  other?: Result,
): Promise<Pictures['changed']> {
  const kind = view.output === 'absolute' || view.output === 'signed' ? view.output : undefined;
  if (!kind && !view.clipping) return {};
  const picture = await output.read();
  const { frame = picture } = input;
  const against =
    (await other?.output.read()) ?? ((view.against === 'reference' && scorableReference(input)) || frame);
  return {
    error: await toPicture(kind && errorMap(picture, against, kind, view.errorGain)),
    'input clipping': await toPicture(view.clipping && clippingOf(frame)),
    'output clipping': await toPicture(view.clipping && clippingOf(picture)),
  };
}

/** A preview of a large frame has about as many pixels as an unzoomed pane shows. */
const PREVIEW_PIXELS = 500_000;

function stepFor({ summary, input }: Result, { zoom }: PaneView): number {
  const pixels = input.summary.width * input.summary.height;
  return summary.isPreview ? Math.max(Math.floor(Math.sqrt(pixels / PREVIEW_PIXELS) / zoom), 1) : 1;
}

const NO_OVERLAYS = { error: undefined, 'input clipping': undefined, 'output clipping': undefined };

interface Sent {
  input?: FrameInput;
  result?: Result;
  other?: Result;
  /** What the map of the events was made for. */
  eventMap?: string;
}

/** Makes the panes' pictures, and leaves out those that the page has already. */
export class Panes {
  private sent: Sent = {};
  private others?: OtherRestorer;
  /** Whether that holds the output without events for `eventChange`, which a move of B will ask for again. */
  private measuredOn?: FrameInput;

  /** The page has cleared its panes. */
  reset(): void {
    this.sent = {};
  }

  /** The mean difference that the events make to the output, in 8-bit levels. */
  async eventChange(engine: Engine, settings: RestoreSettings, task: Task): Promise<number> {
    const own = await engine.restore(settings, task);
    this.measuredOn = own.input;
    const without = await (this.others ??= new OtherRestorer(engine)).restore(
      own,
      settings,
      WITHOUT_EVENTS,
      task,
    );
    return 255 * pixelScores(await own.output.read(), await without.output.read()).l1;
  }

  private async otherOf(
    engine: Engine,
    own: Result,
    settings: RestoreSettings,
    view: PaneView,
    task: Task,
  ): Promise<Result | undefined> {
    if (view.against !== 'other' || (view.output === 'picture' && !view.isFlipped)) {
      if (own.input !== this.measuredOn) this.others?.release();
      return undefined;
    }
    const other = await (this.others ??= new OtherRestorer(engine)).restore(own, settings, view, task);
    if (!sameSize(other.input.summary, own.input.summary))
      throw new Error('One of the two methods has to reduce this frame, so they cannot be compared.');
    return other;
  }

  /** Only a frame that cannot be read rejects. Any later failure comes with the pictures that were made before it. */
  async render(engine: Engine, settings: RestoreSettings, view: PaneView, task: Task): Promise<Pictures> {
    const { model, frame } = await engine.restorer.read(engine.recording, settings, task);
    const { input, events } = frame;
    const pictures: Pictures = { changed: { ...NO_OVERLAYS } };
    const { changed } = pictures;
    const isNew = input !== this.sent.input;
    const sent: Sent = isNew ? { input } : { ...this.sent };
    if (isNew) {
      pictures.input = input.summary;
      changed.input = await toPicture(input.frame);
      const { width, height, eventCount } = input.summary;
      changed.events =
        eventCount === 0 ? { image: { width, height } } : await toPicture(events.draw(input.summary));
      changed.reference = await toPicture(input.reference);
      changed.output = changed.other = changed['event map'] = undefined;
    }
    let isRestored = false;
    try {
      const result =
        view.withOutput && (input.frame ?? !needsFrames(model.manifest))
          ? await engine.restore(settings, task)
          : undefined;
      if (result && result !== sent.result) {
        changed.output = await toPicture(result.output.draw(stepFor(result, view)));
        pictures.output = result.summary;
        sent.result = result;
      }
      isRestored = true;
      const earlier = sent.other;
      // A failure must not leave an old one in place.
      sent.other = changed.other = undefined;
      const other = result && (await this.otherOf(engine, result, settings, view, task));
      if (other === earlier) delete changed.other;
      else changed.other = await toPicture(other?.output.draw());
      [sent.other, pictures.other] = [other, other?.summary];
      if (result) Object.assign(changed, await overlaysOf(result, view, other));
      const key = JSON.stringify([
        view.events,
        view.bin,
        view.shown,
        view.events === 'shown' ? settings : settings.model,
      ]);
      if (key !== sent.eventMap) {
        const isWanted = view.events !== 'polarity' || view.withEventValues;
        changed['event map'] = sent.eventMap = undefined;
        changed['event map'] = await toPicture(isWanted && (await eventMap(engine, settings, view, task)));
        if (isWanted) sent.eventMap = key;
      }
    } catch (error) {
      pictures.failure = { message: messageOf(error), isCancelled: isCancellation(error), isRestored };
    }
    this.sent = sent;
    return pictures;
  }
}
