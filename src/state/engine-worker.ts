import { proxy, type Remote, wrap } from 'comlink';
import type { EngineSummary, Notice, StartOptions } from '../contract/messages';
import { messageOf } from '../contract/task';
import type { WorkerApi } from '../worker/api';
import { keepGpuMark } from './gpu-mark';

export interface Loss {
  kind: 'gpu' | 'frozen' | 'crashed';
  detail: string;
}

export type RemoteEngine = Remote<WorkerApi>;
export type EngineLife = Pick<EngineWorker, 'remote' | 'started' | 'loss' | 'silence' | 'lose'>;

/** One life of the engine. */
export class EngineWorker {
  readonly remote: RemoteEngine;
  readonly started: Promise<EngineSummary>;
  loss?: Loss;
  /** Seconds since it last showed a sign of life. */
  silence = 0;
  private readonly worker = new Worker(new URL('../worker/worker.ts', import.meta.url), {
    type: 'module',
    name: 'engine',
  });
  private readonly ended = new AbortController();
  private hasStarted = false;

  constructor(
    options: Omit<StartOptions, 'lock'>,
    onNotice: (notice: Notice) => void,
    private readonly onLoss: () => void,
  ) {
    const lock = `evlux-engine-${Math.random()}`;
    this.remote = wrap<WorkerApi>(this.worker);
    this.worker.addEventListener('message', () => (this.silence = 0));
    const listen = (notice: Notice): void => {
      this.silence = 0;
      if ('fault' in notice) this.lose({ kind: 'gpu', detail: notice.fault });
      else if ('holdsLock' in notice)
        void navigator.locks.request(lock, () => this.lose({ kind: 'crashed', detail: 'its worker ended' }));
      else if (!this.loss) onNotice(notice);
    };
    const failedToLoad = new Promise<never>((_, reject) => {
      this.worker.addEventListener('error', ({ message }) => {
        if (this.hasStarted) this.lose({ kind: 'crashed', detail: message });
        else reject(new Error('its worker did not load'));
      });
    });
    this.started = Promise.race([this.remote.start({ ...options, lock }, proxy(listen)), failedToLoad]).then(
      (summary) => {
        this.hasStarted = true;
        if (summary.backend === 'webgpu' && !this.loss) keepGpuMark(lock, this.ended.signal);
        return summary;
      },
      (cause: unknown) => {
        throw new Error(
          `Evlux could not start: ${messageOf(cause).replace(/\.$/, '')}. Reload to try again.`,
          { cause },
        );
      },
    );
  }

  lose(loss: Loss): void {
    if (this.loss) return;
    this.loss = loss;
    this.worker.terminate();
    this.ended.abort();
    this.onLoss();
  }
}
