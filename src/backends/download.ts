import { type Task, UNWATCHED, waitFor } from '../contract/task';
import { nameOf } from '../formats/paths';

const PROGRESS_STEP_BYTES = 2 ** 18;
const STALLED_AFTER_MS = 45_000;

/** It ends with the task, and gives up once no byte has come for a long time. It reads no further than `expectedBytes`. */
export async function download(
  url: string,
  task: Task = UNWATCHED,
  { onBytes, expectedBytes }: { onBytes?: (bytes: number) => void; expectedBytes?: number } = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const stop = new AbortController();
  let [received, reported, length] = [0, 0, Infinity];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expectMore = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), STALLED_AFTER_MS);
  };
  const explain = (problem: string) => (cause: unknown) => {
    const why = stop.signal.aborted ? 'has stopped arriving. Check the network, and try again' : problem;
    throw new Error(`${nameOf(url)} ${why}.`, { cause });
  };
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      expectMore();
      received += chunk.length;
      if (received > (expectedBytes ?? Infinity)) return controller.terminate();
      if (received - reported > PROGRESS_STEP_BYTES) onBytes?.((reported = received));
      controller.enqueue(chunk);
    },
  });
  const read = async (): Promise<ArrayBuffer> => {
    const response = await fetch(url, { signal: stop.signal, referrerPolicy: 'no-referrer' }).catch(
      explain('is not stored in this browser, and there is no network to download it, or its server refuses'),
    );
    if (!response.ok) throw new Error(`${url} could not be downloaded (status ${response.status}).`);
    length = expectedBytes ?? (Number(response.headers.get('content-length')) || Infinity);
    return new Response(response.body?.pipeThrough(counting))
      .arrayBuffer()
      .catch(explain('was cut off. Check the network, and try again'));
  };
  expectMore();
  try {
    return new Uint8Array(await waitFor(read(), task, 'Downloading', () => Math.min(received / length, 1)));
  } finally {
    clearTimeout(timer);
    stop.abort();
  }
}
