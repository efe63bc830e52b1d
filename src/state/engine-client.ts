import pLimit from 'p-limit';
import type { Notice, StartOptions } from '../contract/messages';
import type { EngineLife, Loss, RemoteEngine } from './engine-worker';
import { announce, openRecording, whileSame } from './notices';
import { detach, showError, useStore } from './store';

const MOST_ATTEMPTS = 3;
/** In seconds of silence. One step of a user's model, or on an emulated GPU, may rightly take minutes. */
const PATIENCE = { usual: 30, long: 600 };
const LOSSES: Record<Loss['kind'], string> = {
  gpu: 'The GPU failed',
  frozen: 'A run froze',
  crashed: 'The engine crashed',
};

export interface ClientOptions extends Pick<StartOptions, 'backend' | 'threads' | 'lastGpuLock'> {
  spawn(
    options: Omit<StartOptions, 'lock'>,
    onNotice: (notice: Notice) => void,
    onLoss: () => void,
  ): EngineLife;
  /** Brings a new engine to where the lost one was. */
  resume(engine: RemoteEngine): Promise<void>;
}

function onNotice(notice: Notice): void {
  const isOwn = 'recording' in notice && notice.recording.id === useStore.getState().recording?.id;
  if (isOwn || 'runtimeShare' in notice || 'progress' in notice) useStore.setState(notice);
}

function mayBeSlow(): boolean {
  const { engine, draft, settings, job, study } = useStore.getState();
  if (!engine || engine.isSoftware || draft) return true;
  return engine.models.some(
    ({ id, provenance }) => provenance.weights === 'user' && (id === settings.model || job || study),
  );
}

/** The page's line to the engine. When the engine is lost, another takes over and the work is done again. */
export class EngineClient {
  /** For work that the page does itself. */
  readonly cancels = new EventTarget();
  /** Opening, rendering and reading take turns, so that each sees the settings that the last left. */
  private readonly turns = pLimit(1);
  private readonly history = { gpuFailures: 0, freezes: 0 };
  private life: EngineLife;
  private ready: Promise<void>;
  private interrupt?: () => void;
  /** A recording that keeps killing the engine is left out, so that another can be opened. */
  private turnsGivenUp = 0;

  constructor(private readonly options: ClientOptions) {
    this.life = this.spawn();
    this.ready = this.life.started.then((engine) => useStore.setState({ engine }));
  }

  /** `work` may be run again from its start, on a new engine. */
  inTurn<T>(work: (engine: RemoteEngine) => Promise<T>): Promise<T> {
    return this.turns(() => this.surviving(work));
  }

  earlierTurns(): Promise<void> {
    return this.inTurn(() => Promise.resolve());
  }

  /** Stops what the engine is doing now. */
  cancel(): void {
    this.cancels.dispatchEvent(new Event('cancel'));
    detach(this.life.remote.cancel());
  }

  private spawn(): EngineLife {
    const { backend, threads, lastGpuLock } = this.options;
    const unsaved = useStore.getState().engine?.unsaved ?? [];
    return this.options.spawn(
      { backend: this.history.gpuFailures > 1 ? 'failed' : backend, threads, lastGpuLock, unsaved },
      onNotice,
      () => (this.interrupt ? this.interrupt() : detach(this.earlierTurns())),
    );
  }

  private restart({ kind, detail }: Loss): void {
    const { history } = this;
    if (kind === 'frozen') history.freezes++;
    if (kind === 'gpu' || (kind === 'frozen' && useStore.getState().engine?.backend === 'webgpu'))
      history.gpuFailures++;
    const outcome = history.gpuFailures > 1 ? 'Evlux goes on with the CPU' : 'Evlux has restarted its engine';
    const notice = `${LOSSES[kind]} (${detail}). ${outcome}, at the same frame and settings.`;
    useStore.setState({ progress: undefined });
    announce(notice);
    // The interrupted turn may itself open a recording, so the notice is of the one that is open after it.
    void this.turns(
      () => useStore.getState().notice === notice && announce(notice, whileSame(openRecording)),
    );
    const { started, remote } = (this.life = this.spawn());
    this.ready = started.then(async (engine) => {
      useStore.setState({ engine });
      // An ordinary failure here must not keep every later turn from running.
      if (this.turnsGivenUp < 2) await this.options.resume(remote).catch(showError);
    });
  }

  /** Counts ticks, not time, so that a laptop's sleep is no freeze. */
  private watchForFreeze(): ReturnType<typeof setInterval> {
    const { life } = this;
    life.silence = 0;
    return setInterval(() => {
      // A slow network is no freeze.
      if (useStore.getState().isFetchingSample) return;
      const patience = PATIENCE[mayBeSlow() ? 'long' : 'usual'] * 4 ** this.history.freezes;
      if (++life.silence > patience)
        life.lose({ kind: 'frozen', detail: `no sign of life for ${patience} s` });
    }, 1000);
  }

  private async surviving<T>(work: (engine: RemoteEngine) => Promise<T>): Promise<T> {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      if (this.life.loss) this.restart(this.life.loss);
      const { remote } = this.life;
      const watch = this.watchForFreeze();
      try {
        const outcome = await new Promise<{ result: T } | undefined>((resolve, reject) => {
          this.interrupt = () => resolve(undefined);
          this.ready.then(() => work(remote)).then((result) => resolve({ result }), reject);
        });
        if (!outcome) continue;
        this.turnsGivenUp = 0;
        return outcome.result;
      } finally {
        this.interrupt = undefined;
        clearInterval(watch);
      }
    }
    this.turnsGivenUp++;
    useStore.setState({ freshness: 'stopped', notice: undefined });
    throw new Error(
      `The engine stopped ${MOST_ATTEMPTS} times on this (${this.life.loss?.detail}). Try a smaller frame or another model.`,
    );
  }
}
