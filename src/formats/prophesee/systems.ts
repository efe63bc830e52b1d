/** Older headers leave the encoding and the size to the board's number, as Prophesee's own reader does. */
import type { Size } from '../../imaging/frame';

const VGA = { width: 640, height: 480 };
const HD = { width: 1280, height: 720 };

const SYSTEMS: { ids: number[]; encoding: string; sensor: Size }[] = [
  { ids: [0x15, 0x17, 0x19, 0x1c, 0x1d, 0x21, 0x22, 0x23, 0x29], encoding: 'EVT2', sensor: VGA },
  { ids: [0x1a, 0x1f, 0x27], encoding: 'EVT2', sensor: HD },
  { ids: [0x28], encoding: 'EVT3', sensor: VGA },
  { ids: [0x1e, 0x2e, 0x30, 0x31, 0x32], encoding: 'EVT3', sensor: HD },
];
/** Set where the board is reached through an evaluation kit. */
const PROXY_FLAG = 0x80;
const FIRST_LITTLE_ENDIAN_SYSTEM = 0x37;

function systemId(header: string): number {
  return Number(/^% system_ID (\d+)/m.exec(header)?.[1]);
}

export function systemOf(header: string): (typeof SYSTEMS)[number] | undefined {
  const id = systemId(header) & ~PROXY_FLAG;
  return SYSTEMS.find(({ ids }) => ids.includes(id));
}

/** Whether EVT 2.1's high word comes first. */
export function hasLegacyOrder(header: string): boolean {
  const stated = /endianness[= ](\w+)/.exec(header)?.[1];
  if (stated) return stated === 'legacy';
  const isOthers = /^% (\w+_)?integrator_name (?!Prophesee)/m.test(header);
  return !isOthers && systemId(header) > 0 && systemId(header) < FIRST_LITTLE_ENDIAN_SYSTEM;
}
