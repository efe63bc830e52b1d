import { type Remote, wrap } from 'comlink';
import type { Frame } from '../../imaging/frame';
import type { decodeImage } from './decode';

let decoder: Remote<typeof decodeImage> | undefined;

export function decodeAside(blob: Blob): Promise<Frame> {
  decoder ??= wrap<typeof decodeImage>(
    new Worker(new URL('./decoder.ts', import.meta.url), { type: 'module' }),
  );
  return decoder(blob);
}
