import type { Size } from '../../imaging/frame';
import { LIMITS } from '../limits';
import { noteLeftOut, OFF_SENSOR, type ReadContext } from '../streams/stream';
import { areBoxes, LABELS } from './labels';
import { namedOrder } from './names';
import { distinctValues, isUnsignedMinusOne } from './polarity';
import type { ColumnOrder, Columns } from './table';

/** The commonest come first. */
const ORDERS = ['t x y p', 'x y t p', 'x y p t', 't p x y', 'p t x y', 'p x y t'];
const TELLING_ROWS = 100;
const SAMPLE_ROWS = 20_000;
const SHARE_ROWS = 1000;

function parseOrder(text: string): ColumnOrder {
  const roles = text.split(' ');
  return { t: roles.indexOf('t'), x: roles.indexOf('x'), y: roles.indexOf('y'), p: roles.indexOf('p') };
}

function share(column: Float64Array, holds: (value: number, index: number) => boolean): number {
  // Odd, so that rows which alternate are both seen.
  const step = Math.floor(column.length / SHARE_ROWS) | 1;
  let count = 0;
  for (let row = 0; row < column.length; row += step) count += Number(holds(column[row], row));
  return count / Math.ceil(column.length / step);
}

type Test = (columns: Columns, order: ColumnOrder, size: Size | undefined) => boolean;

function coordinatesAre(holds: (value: number, size: Size | undefined) => boolean): Test {
  return (columns, { x, y }, size) =>
    [x, y].every((axis) => share(columns[axis], (v) => holds(v, size)) >= 0.75);
}

function required(largestCoordinate: number): Test[] {
  return [
    (columns, { p }) =>
      distinctValues(columns[p], 16).length <= 16 &&
      distinctValues(columns[p]).every((v) => Math.abs(v) <= 255 || isUnsignedMinusOne(v)),
    coordinatesAre((value) => value >= 0 && value < largestCoordinate),
  ];
}

/** Strongest first. Each narrows the candidates, unless none would be left. */
const TELLING: Test[] = [
  (columns, { p }) => distinctValues(columns[p], 2).length <= 2,
  coordinatesAre((value) => Number.isInteger(value)),
  // Against a distant earlier row, so that a slight disorder does not count.
  (columns, { t }) => share(columns[t], (value, row) => value >= columns[t][row >> 1]) >= 0.95,
  coordinatesAre((value, size) => !size || value <= Math.max(size.width, size.height)),
  (columns, { p }) =>
    distinctValues(columns[p]).every((value) => Math.abs(value) <= 1 || isUnsignedMinusOne(value)),
  (columns, { t }) => columns[t].every((value, row) => row === 0 || value >= columns[t][row - 1]),
  // A column that stands still is no reason to doubt the usual order, and the rare orders are none either.
  (columns, { t }) => t === 0 || columns[t][0] !== columns[t].at(-1),
  (_, { x, p }) => x < 2 && p > 1,
];

function likelyOrders(columns: Columns, size: Size | undefined): string[] {
  const sample = columns.map((column) => column.subarray(0, SAMPLE_ROWS));
  const passes = (test: Test) => (order: string) => test(sample, parseOrder(order), size);
  const possible = (largest: number): string[] =>
    required(largest).reduce((left, test) => left.filter(passes(test)), ORDERS);
  let orders = possible(LIMITS.sensorSide);
  // Fractions of a pixel, or a sensor that is then refused for its size.
  if (orders.length === 0) orders = possible(OFF_SENSOR);
  for (const test of TELLING) {
    const left = orders.filter(passes(test));
    if (left.length > 0) orders = left;
  }
  // One row shows no trend, and gives an empty grid in any order.
  return columns[0].length === 1 ? orders.slice(0, 1) : orders;
}

export function decideOrder(
  { columns, names, sensor }: { columns: Columns; names?: string[]; sensor?: Size },
  context: ReadContext,
): ColumnOrder {
  const { path, report, frameSize } = context;
  const named = names && namedOrder(names);
  const matter = report.matterFor(path, 'columns', 'Column order');
  const positional = Object.fromEntries(ORDERS.map((order) => [order, order]));
  if (named) {
    const listed = Object.values(named).map((column) => names[column].trim());
    const rest = names.filter((_, column) => !Object.values(named).includes(column));
    if (namedOrder(rest)) noteLeftOut(context, rest);
    const options = { named: `By name: ${listed.join(', ')}`, ...(columns.length === 4 && positional) };
    const chosen = report.decide<string>({ ...matter, options, inferred: 'named' });
    return chosen === 'named' ? named : parseOrder(chosen);
  }
  if (columns.length < 4)
    throw new Error(`it has ${columns.length} columns, and events need time, x, y and polarity`);
  if (areBoxes(columns)) throw new Error(LABELS);
  const orders = likelyOrders(columns, sensor ?? frameSize);
  if (orders.length === 0) {
    throw new Error(
      'its first four columns do not look like time, x, y and polarity in any order. Name them in a header row',
    );
  }
  const ask = `The column order of ${path} is ambiguous: it could be ${orders.join(', or ')}. Which is it?`;
  return parseOrder(
    report.decide({
      ...matter,
      options: positional,
      followsEarlier: columns[0].length < TELLING_ROWS,
      inferred: orders.length === 1 ? orders[0] : { ask },
    }),
  );
}
