import { strFromU8 } from 'fflate';

/** One character a byte, for signatures and ASCII headers. */
export function latin1(bytes: Uint8Array): string {
  return strFromU8(bytes, true);
}

export function utf8(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
