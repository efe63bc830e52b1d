import { transfer } from 'comlink';
import type { Analysis, Job, JobUpdate, Overlays, ScoringSpec, ValueMap, Variant } from '../contract/jobs';
import type { RestoreSettings, Settings } from '../contract/settings';
import { type Task, UNWATCHED } from '../contract/task';
import type { ViewSettings } from '../contract/view-settings';
import type { Frame, Region } from '../imaging/frame';
import { scaleRegion } from '../imaging/inspection';
import type { Context } from '../worker/queue';
import { analyse, errorMap, eventMap, measureRegion, overlaysOf } from './inspection';
import { scoring } from './jobs/scoring';
import type { SubmissionSpec } from './jobs/submission';
import type { Restorer } from './restorer';

export type JobSpec =
  | ({ kind: 'scoring' } & ScoringSpec)
  | ({ kind: 'submission' } & SubmissionSpec)
  | { kind: 'video'; request: Settings; description: string };

interface VariantOptions {
  region?: Region;
  /** The width of the frame that the region was drawn on. Another model may work at another. */
  regionFrameWidth?: number;
  /** The picture is compared with the one that this gives, in a map magnified by `changeGain`. */
  base?: RestoreSettings;
  changeGain: number;
}

function handOver<T>(result: T, ...bitmaps: (ImageBitmap | undefined)[]): T {
  return transfer(
    result,
    bitmaps.filter((bitmap) => bitmap !== undefined),
  );
}

/** The worker's interface for looking and measuring. */
export class Lab {
  private study?: { pipeline: Restorer; first?: Frame };
  private job?: { steps: Job; task: Task };

  constructor(private readonly context: Context) {}

  overlays(look: ViewSettings): Promise<Overlays> {
    return this.context.run(async () => {
      const overlays = await overlaysOf(this.context.parts.pipeline, look);
      return handOver(overlays, overlays.error?.bitmap, overlays.inputClipping, overlays.outputClipping);
    });
  }

  eventMap(request: Settings, look: ViewSettings): Promise<ValueMap> {
    return this.context.run(async (task) => {
      const { manifest } = this.context.shelf.get(request.model);
      const map = await eventMap(this.context.parts.pipeline, { request, manifest }, look, task);
      return handOver(map, map.bitmap);
    });
  }

  analyse(region?: Region): Promise<Analysis> {
    return this.context.run(() => analyse(this.context.parts.pipeline, region));
  }

  /** One picture of a study. */
  variant(order: RestoreSettings, options: VariantOptions): Promise<Variant> {
    return this.context.run(async (task) => {
      const { recording } = this.context.session;
      this.study ??= { pipeline: this.context.lend() };
      const { study } = this;
      const restore = async (each: RestoreSettings): ReturnType<Restorer['restore']> => {
        await study.pipeline.seek(recording, each, task);
        return study.pipeline.restore(each, task);
      };
      if (options.base && !study.first) {
        (await restore(options.base)).bitmap.close();
        study.first = await study.pipeline.output();
      }
      const result = await restore(order);
      const { moment } = study.pipeline;
      const output = await study.pipeline.output();
      const map =
        options.base && study.first && (await errorMap(output, study.first, 'absolute', options.changeGain));
      const change = map && {
        ...map,
        mean: map.values.reduce((sum, value) => sum + value, 0) / map.values.length,
      };
      const measurement = await study.pipeline.measure();
      const region = measureRegion(
        output,
        moment,
        scaleRegion(options.region, output.width / (options.regionFrameWidth ?? output.width)),
      );
      return handOver(
        { ...result, moment: moment.summary, measurement, region, change },
        result.bitmap,
        change?.bitmap,
      );
    });
  }

  endStudy(): Promise<void> {
    return this.context.run(() => {
      if (this.study) this.context.takeBack(this.study.pipeline);
      this.study = undefined;
      return Promise.resolve();
    });
  }

  /** A job runs a step at a time, as the page asks, so that the panes stay alive beside it. */
  startJob(spec: JobSpec): Promise<void> {
    return this.context.run(async () => {
      const task: Task = { step: (...step) => (this.job?.task ?? UNWATCHED).step(...step) };
      await this.job?.steps.return();
      this.job = { steps: await this.stepsOf(spec, task), task: UNWATCHED };
    });
  }

  /** Undefined once the job has ended. */
  advanceJob(): Promise<JobUpdate | undefined> {
    return this.context.run(async (task) => {
      if (!this.job) throw new Error('The engine had to restart, which stopped the job. Run it again.');
      this.job.task = task;
      const { done, value } = await this.job.steps.next();
      return done ? undefined : value;
    });
  }

  endJob(): Promise<void> {
    return this.context.run(async () => {
      await this.job?.steps.return();
      this.job = undefined;
    });
  }

  private async stepsOf(spec: JobSpec, task: Task): Promise<Job> {
    if (spec.kind === 'scoring') return scoring(this.context, spec, task);
    if (spec.kind === 'video') return (await import('../worker/video')).video(this.context, spec, task);
    return (await import('./jobs/submission')).submission(this.context, spec, task);
  }
}
