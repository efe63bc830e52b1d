import type { Variant, VariantOptions } from '../contract/jobs';
import type { RestoreSettings } from '../contract/settings';
import type { Task } from '../contract/task';
import { NORMAL_THRESHOLD } from '../events/synthesis';
import type { Frame } from '../imaging/frame';
import { scaleRegion } from '../imaging/inspection';
import type { Engine } from './engine';
import { errorMap, eventMap, type FrameMap, measure, measureRegion } from './inspection';
import { Restorer } from './restorer';

/** Several restorations of one frame, side by side. */
export class Study {
  private readonly restorer: Restorer;
  private base?: Frame;

  constructor(private readonly engine: Engine) {
    this.restorer = new Restorer(engine.graphs, engine.library);
  }

  async variant(
    settings: RestoreSettings,
    { base, changeGain, region, regionFrameWidth, map }: VariantOptions,
    task: Task,
  ): Promise<{ variant: Variant; picture: Frame | FrameMap; change?: FrameMap }> {
    const { recording } = this.engine;
    if (base) this.base ??= await (await this.restorer.restore(recording, base, task)).output.read();
    const { input, summary, output } = await this.restorer.restore(recording, settings, task);
    const picture = await output.read();
    const change = base && this.base && errorMap(picture, this.base, 'absolute', changeGain);
    const variant = {
      summary,
      input: input.summary,
      measurement: measure(picture, input),
      region: measureRegion(
        picture,
        input,
        scaleRegion(region, picture.width / (regionFrameWidth ?? picture.width)),
      ),
      meanChange: change && change.values.reduce((sum, value) => sum + value, 0) / change.values.length,
    };
    return { variant, picture: map === undefined ? picture : await this.map(settings, map, task), change };
  }

  release(): void {
    this.restorer.release();
  }

  private map(
    settings: RestoreSettings,
    map: NonNullable<VariantOptions['map']>,
    task: Task,
  ): Promise<FrameMap> {
    const { graphs, library, recording } = this.engine;
    const on = { graphs, library, recording, restorer: this.restorer };
    if (typeof map === 'number') return eventMap(on, settings, { events: 'shown', shown: map, bin: 0 }, task);
    const view = { events: 'polarity', shown: 0, bin: 0 } as const;
    if (map === 'raw' || !recording.reference) return eventMap(on, settings, view, task);
    const lit = { ...settings, events: { ...settings.events, threshold: NORMAL_THRESHOLD } };
    return eventMap({ ...on, recording: { ...recording, frames: recording.reference } }, lit, view, task);
  }
}
