import type { Variant, VariantOptions } from '../contract/jobs';
import type { RestoreSettings } from '../contract/settings';
import type { Task } from '../contract/task';
import type { Frame } from '../imaging/frame';
import { scaleRegion } from '../imaging/inspection';
import type { Engine } from './engine';
import { errorMap, type FrameMap, measure, measureRegion } from './inspection';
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
    { base, changeGain, region, regionFrameWidth }: VariantOptions,
    task: Task,
  ): Promise<{ variant: Variant; picture: Frame; change?: FrameMap }> {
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
    return { variant, picture, change };
  }

  release(): void {
    this.restorer.release();
  }
}
