import type { PaneView, Pictures } from '../contract/messages';
import { Cancelled, messageOf } from '../contract/task';
import { scaleRegion } from '../imaging/inspection';
import type { EngineClient } from './engine-client';
import type { RemoteEngine } from './engine-worker';
import { noteRenderTime } from './event-change';
import { measure, wantsAnalysis } from './measuring';
import { NewestWins } from './newest-wins';
import { showPicture } from './pictures';
import {
  detach,
  logged,
  nextFrame,
  retractError,
  type State,
  showError,
  updateSettings,
  useStore,
} from './store';
import { eventView } from './view';

/** Scores need a readback, so they wait until the slider rests. */
const MEASURE_AFTER_MS = 60;
const FINISH_AFTER_MS = 250;

function paneViewOf(state: State, withOutput = true): PaneView {
  const withEventValues = state.cursor !== undefined && !state.isPlaying;
  return { ...state.view, events: eventView(state), withOutput, withEventValues, isFlipped: state.isFlipped };
}

/** Changes whenever the same settings need other layers or figures. */
function needsOf(state: State): string {
  const {
    zoom: _zoom,
    x: _x,
    y: _y,
    wipe: _wipe,
    exposure: _exposure,
    overlay: _overlay,
    isFlipped,
    ...needs
  } = paneViewOf(state);
  return JSON.stringify([needs, isFlipped && needs.against === 'other', wantsAnalysis(state)]);
}

/** All in one tick, so that the panes change together. */
function show({ changed, input, output, other, failure }: Pictures): void {
  for (const [id, picture] of Object.entries(changed)) showPicture(id, picture);
  if (input) {
    useStore.setState(({ input: earlier, view }) => {
      // Another model may work on the same frame at another size.
      const isResized = view.region && earlier?.name === input.name && earlier.width !== input.width;
      return {
        input,
        output,
        view: isResized ? { ...view, region: scaleRegion(view.region, input.width / earlier.width) } : view,
      };
    });
  } else if (output) useStore.setState({ output });
  if ('other' in changed) useStore.setState({ other });
  if (!failure) return;
  const error = failure.isCancelled ? new Cancelled() : new Error(failure.message);
  // A layer that fails does not cost the picture.
  if (failure.isRestored) showError(error);
  else throw error;
}

/** Keeps the panes in step with the settings and the view. */
export class Renderer {
  private readonly renders: NewestWins<RemoteEngine>;
  private readonly redraws: NewestWins<RemoteEngine>;
  private isPreview = false;
  private running?: { engine: RemoteEngine; isAbandoned: boolean; followsPreview: boolean };
  /** Cancel was pressed while another render was waiting, and is meant for that one too. */
  private skipsWaiting = false;
  /** What the last render failed with. */
  private failure?: string;
  private restTimer?: ReturnType<typeof setTimeout>;
  private needs = needsOf(useStore.getState());

  constructor(private readonly client: EngineClient) {
    const inTurn = client.inTurn.bind(client);
    this.renders = new NewestWins(inTurn, (engine: RemoteEngine) => this.render(engine));
    this.redraws = new NewestWins(inTurn, (engine: RemoteEngine) => this.redraw(engine));
  }

  /** To be called on every change of the store. */
  follow(state: State): void {
    this.cancelIfAbandoned();
    if (state.freshness === 'updating' || needsOf(state) === this.needs) return;
    this.needs = needsOf(state);
    detach(this.redraws.request());
  }

  /** Brings the panes up to the settings. */
  refresh({ isPreview = false } = {}): Promise<void> {
    useStore.setState({ freshness: 'updating' });
    this.skipsWaiting = false;
    // The slider has moved on, so finishing the recipe for its last resting place is of no use.
    if (isPreview && this.running?.followsPreview) this.abandon();
    this.isPreview = isPreview && (this.isPreview || !this.renders.isWaiting);
    return this.renders.request();
  }

  /** Marks the running render as unwanted, and says whether there was one. */
  abandon(): boolean {
    if (this.running) this.running.isAbandoned = true;
    this.cancelIfAbandoned();
    return this.running !== undefined;
  }

  /** What the Cancel button does. */
  cancel(): void {
    const { progress, job } = useStore.getState();
    this.skipsWaiting = this.renders.isWaiting && progress !== undefined && !job;
    useStore.setState({ isPlaying: false, isLooping: false, job: undefined });
    this.client.cancel();
  }

  /** Runs `get` once the panes have caught up with the settings. A frame that failed is tried again. */
  async whenCurrent<T>(get: (engine: RemoteEngine, state: State) => Promise<T>): Promise<T> {
    for (;;) {
      const read = await this.client.inTurn(async (engine) => {
        const state = useStore.getState();
        return state.freshness === 'current' ? { value: await get(engine, state) } : undefined;
      });
      if (read) return read.value;
      await this.refresh();
    }
  }

  /** Only long work has a share done. A short render is left to finish, so that scrubbing shows pictures. */
  private cancelIfAbandoned(): void {
    if (this.running?.isAbandoned && useStore.getState().progress?.fraction !== undefined)
      detach(this.running.engine.cancel());
  }

  private async render(engine: RemoteEngine): Promise<void> {
    const { isPreview } = this;
    clearTimeout(this.restTimer);
    let freshness: State['freshness'] = 'stopped';
    const followsPreview = !isPreview && useStore.getState().output?.isPreview === true;
    this.running = { engine, isAbandoned: false, followsPreview };
    try {
      if (this.skipsWaiting) throw new Cancelled();
      const began = performance.now();
      await this.draw(engine, isPreview);
      noteRenderTime(performance.now() - began);
      freshness = useStore.getState().output?.isPreview ? 'preview' : 'current';
      retractError(this.failure);
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
      throw error;
    } finally {
      this.running = undefined;
      if (!this.renders.isWaiting) useStore.setState({ freshness });
    }
    this.restTimer =
      freshness === 'preview'
        ? setTimeout(() => detach(this.refresh()), FINISH_AFTER_MS)
        : setTimeout(() => detach(this.client.inTurn(measure)), MEASURE_AFTER_MS);
  }

  private async draw(engine: RemoteEngine, isPreview: boolean): Promise<void> {
    const state = useStore.getState();
    const { settings } = state;
    if (!state.recording) return;
    // A new recording shows its input straight away.
    if (!state.input)
      show(await engine.render(settings, { ...paneViewOf(state, false), events: 'polarity' }));
    const rendering = engine.render({ ...settings, isPreview }, paneViewOf(state));
    if (state.isPlaying && state.output) {
      // The engine scores this frame and starts the next while the page draws. What fails says so in its own turn.
      logged(
        Promise.all([rendering, engine.measure(settings, true)]).then(
          ([{ output }, measured]) =>
            output && useStore.setState({ measurement: { ...measured, of: output, isQuick: true } }),
        ),
      );
      logged(engine.readAhead({ ...settings, frame: nextFrame(state) }, true));
    }
    show(await rendering);
    const { output, settings: latest } = useStore.getState();
    if (output?.fromReference && latest.fromReference) updateSettings({ brightness: output.brightness });
  }

  /** For another view of the same settings. A render that is on its way brings the layers and figures itself. */
  private async redraw(engine: RemoteEngine): Promise<void> {
    const state = useStore.getState();
    const { settings, input, freshness } = state;
    if (input?.frame !== settings.frame || freshness === 'updating') return;
    show(
      await engine.render(
        { ...settings, isPreview: freshness === 'preview' },
        paneViewOf(state, freshness !== 'stopped'),
      ),
    );
    await measure(engine);
  }
}
