import { nameOf } from '../formats/paths';

const PROGRESS_STEP_BYTES = 2 ** 18;

export async function download(
  url: string,
  onBytes?: (bytes: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${nameOf(url)} is not stored in this browser, and there is no network to download it.`, {
      cause,
    });
  });
  if (!response.ok) throw new Error(`${url} could not be downloaded (status ${response.status}).`);
  let [received, reported] = [0, 0];
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      if (received - reported > PROGRESS_STEP_BYTES) onBytes?.((reported = received));
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counting)).arrayBuffer());
}
