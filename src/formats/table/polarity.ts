import type { ReadContext } from '../streams/stream';
import type { Layout } from './layout';

/** −1 in 8, 16, 32 and 64 unsigned bits, as float64 holds it, and in 32 after a stay in float32. */
const UNSIGNED_MINUS_ONES = [255, 65_535, 2 ** 32 - 1, 2 ** 64, 2 ** 32];

export function isUnsignedMinusOne(value: number): boolean {
  return UNSIGNED_MINUS_ONES.includes(value);
}

/** Beside 0 alone, the largest value of a type is ON, as in a mask. Beside 1 it is −1. */
function inferCoding(values: number[]): '0' | '1' | 'unsigned' {
  const isMask = !values.includes(1) && (values.includes(0) || values[0] === 255);
  if (values.some(isUnsignedMinusOne) && values.length <= 3 && !isMask) return 'unsigned';
  return values.join() === '1,2' ? '1' : '0';
}

/** It stops once there are more than `most`. Two values, as polarities have, cost no look-up. */
export function distinctValues(column: Float64Array, most = Infinity): number[] {
  const seen = new Set<number>();
  let [last, other] = [Number.NaN, Number.NaN];
  for (let row = 0; row < column.length; row++) {
    const value = column[row];
    if ((value - last) * (value - other) === 0) continue;
    other = last;
    last = value;
    if (seen.add(value).size > most) break;
  }
  return [...seen];
}

export function decidePolarity(
  polarities: Float64Array,
  { path, report }: ReadContext,
): Pick<Layout, 'offUpTo' | 'offFrom'> {
  const values = distinctValues(polarities).sort((a, b) => a - b);
  const coding = report.decide({
    ...report.matterFor(path, 'polarityCoding', 'Polarity coding'),
    followsEarlier: values.length < 2,
    options: {
      '0': 'ON is above 0 (0/1, −1/+1)',
      '1': 'ON is above 1 (1/2)',
      unsigned: 'OFF is an unsigned −1 (255/1)',
    },
    inferred: inferCoding(values),
  });
  if (coding !== 'unsigned' && values.some((value) => ![-1, 0, 1].includes(value)))
    report.note(`The polarities of ${path} are not 0/1 or −1/+1, but ${values.slice(0, 6).join(', ')}.`);
  // Where the first rows are all ON, an unsigned −1 may still follow.
  const isUnsigned = coding === 'unsigned' || (coding === '0' && values.join() === '1');
  return { offUpTo: Number(coding === '1'), offFrom: isUnsigned ? UNSIGNED_MINUS_ONES[0] : Infinity };
}
