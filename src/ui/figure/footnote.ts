import { groupBy } from '../../contract/group-by';

/** From each row's notes: what holds for all, and then what holds only for some, under their numbers. */
export function footnoteOf(rows: string[][]): string {
  const rowsWith = (note: string): number[] =>
    rows.flatMap((notes, at) => (notes.includes(note) ? at + 1 : []));
  const notes = [...new Set(rows.flat())].sort((a, b) => rowsWith(b).length - rowsWith(a).length);
  const leadOf = (numbers: number[]): string =>
    numbers.length === rows.length
      ? ''
      : `${numbers.length > 1 ? 'Rows' : 'Row'} ${numbers.join(', ')} only – `;
  return [...groupBy(notes, (note) => leadOf(rowsWith(note)))]
    .map(([lead, own]) => lead + own.join(' '))
    .join(' ');
}
