/** Live restoration. Each picture is made from the camera's newest frames; those in between are dropped. */
import type { Burst } from '../../contract/messages';
import { isCancellation, messageOf } from '../../contract/task';
import { measure } from '../measuring';
import { announce, openRecording, whileSame } from '../notices';
import { loadInstead, newRecordingId, open, reopen, settleBurst } from '../opening';
import { client, renderer } from '../services';
import { logged, selectedModel, showError, useStore } from '../store';

/** The restored frame has two on each side, which is what the widest window needs. */
const BURST_FRAMES = 5;
const SHOWN_FRAME = 2;
/** About a DAVIS346's width. */
const WIDTH = 352;
const FIRST_FRAMES_WITHIN_MS = 10_000;

const REFUSALS: Record<string, string | undefined> = {
  NotAllowedError:
    'The camera was not allowed. Allow it for this page in the browser’s address bar, then try again.',
  NotFoundError: 'No camera was found. Plug one in, then try again.',
  NotReadableError: 'The camera is in use by another program, or has failed.',
};

class Camera {
  readonly burst: Burst = { frames: [], times: [] };
  private readonly video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });
  private readonly context = new OffscreenCanvas(WIDTH, WIDTH).getContext('2d', { willReadFrequently: true });
  private readonly id = newRecordingId();
  private wake?: () => void;
  private isStopped = false;

  constructor(private readonly stream: MediaStream) {
    this.video.srcObject = stream;
    this.video.requestVideoFrameCallback(() => this.capture());
    logged(this.video.play());
  }

  /** Resolves at the next full burst, or when the camera is stopped. */
  next(): Promise<void> {
    return this.isStopped ? Promise.resolve() : new Promise((resolve) => (this.wake = resolve));
  }

  latest(): Burst {
    return { frames: [...this.burst.frames], times: [...this.burst.times], camera: this.id };
  }

  stop(): void {
    this.isStopped = true;
    for (const track of this.stream.getTracks()) track.stop();
    this.wake?.();
  }

  private capture(): void {
    const { video, context, burst } = this;
    if (this.isStopped || !context) return;
    const height = Math.round((WIDTH * video.videoHeight) / video.videoWidth);
    context.canvas.height = height;
    context.drawImage(video, 0, 0, WIDTH, height);
    burst.frames.push({
      width: WIDTH,
      height,
      rgba: new Uint8Array(context.getImageData(0, 0, WIDTH, height).data.buffer),
    });
    burst.times.push(Math.max(Math.round(performance.now() * 1000), (burst.times.at(-1) ?? 0) + 1000));
    for (const list of [burst.frames, burst.times]) list.splice(0, list.length - BURST_FRAMES);
    if (burst.frames.length === BURST_FRAMES) this.wake?.();
    video.requestVideoFrameCallback(() => this.capture());
  }
}

async function connect(): Promise<Camera> {
  if (!isSecureContext)
    throw new Error('A browser gives the camera only to https pages, and to those on this computer.');
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: 640, height: 480 } })
    .catch((cause: unknown) => {
      throw new Error(
        (cause instanceof Error && REFUSALS[cause.name]) || `The camera did not start: ${messageOf(cause)}`,
        { cause },
      );
    });
  stream.getVideoTracks()[0].addEventListener('ended', () => {
    stopWebcam();
    announce(
      'The camera was unplugged or switched off. Its last frames stay open.',
      whileSame(openRecording),
    );
  });
  return new Camera(stream);
}

async function stream(camera: Camera): Promise<void> {
  const timeout = setTimeout(() => camera.stop(), FIRST_FRAMES_WITHIN_MS);
  await camera.next();
  clearTimeout(timeout);
  if (camera.burst.frames.length < BURST_FRAMES) throw new Error('The camera sends no pictures.');
  await loadInstead((engine, signal) =>
    open(engine, { source: { burst: camera.latest() }, frame: SHOWN_FRAME }, { signal }),
  );
  const unsubscribe = useStore.subscribe(({ isLive }) => isLive || camera.stop());
  try {
    for (let tick = 1; useStore.getState().isLive; tick++) {
      await camera.next();
      await client
        .inTurn(async (engine) => {
          await measure(engine);
          const { isLive, degradation } = useStore.getState();
          // Or the noise would stand still.
          const reseeded = degradation && {
            ...degradation,
            sensor: { ...degradation.sensor, dvs_emulator_seed: tick },
          };
          if (isLive) await reopen(engine, { burst: camera.latest() }, reseeded);
        })
        .catch((error: unknown) => {
          if (!isCancellation(error)) throw error;
        });
      // The next frame may well succeed.
      await renderer.refresh().catch(showError);
    }
    // What stays on screen has to be what a pin of these frames shows.
    if (selectedModel(useStore.getState())?.state) {
      await client.inTurn(settleBurst);
      await renderer.refresh();
    }
  } finally {
    unsubscribe();
  }
}

let isConnected = false;

export async function startWebcam(): Promise<void> {
  if (isConnected) return;
  isConnected = true;
  let camera: Camera | undefined;
  try {
    camera = await connect();
    await stream(camera);
  } finally {
    camera?.stop();
    isConnected = false;
    useStore.setState({ isLive: false });
  }
}

/** The last frames stay open, to be looked at or pinned. */
export function stopWebcam(): void {
  useStore.setState({ isLive: false });
}
