import { groupBy } from '../../contract/group-by';
import { folderOf, nameOf } from '../paths';
import { isNamedLikeFrames } from '../table/frame-stacks';
import { firstRecording, namedOrder, roleOf } from '../table/names';
import type { Columns } from '../table/table';
import type { DatasetInfo, Hdf5File } from './contents';

/** Events somewhere in an HDF5 file. */
export interface EventTable {
  path: string;
  datasets: DatasetInfo[];
  rows: number;
  names?: string[];
  readRows(start: number, end: number): Promise<Columns>;
}

function split(values: Float64Array, width: number): Columns {
  return Array.from({ length: width }, (_, column) => {
    const picked = new Float64Array(values.length / width);
    for (let row = 0; row < picked.length; row++) picked[row] = values[row * width + column];
    return picked;
  });
}

/** One data set of N × 4 values or of N records; or of 4 × N, as MATLAB 7.3 stores N × 4. */
function packedTable(file: Hdf5File, dataset: DatasetInfo): EventTable | undefined {
  const { path, shape, members: names } = dataset;
  const table = { path, names, datasets: [dataset] };
  const width = names?.length ?? shape[1];
  if (names ? shape.length === 1 && namedOrder(names) : shape.length === 2 && width === 4) {
    return {
      ...table,
      rows: shape[0],
      readRows: async (start, end) => split(await file.read(path, [[start, end]]), width),
    };
  }
  if (names || shape.length !== 2 || shape[0] !== 4) return undefined;
  const readRows = (start: number, end: number): Promise<Columns> =>
    Promise.all(
      [0, 1, 2, 3].map((column) =>
        file.read(path, [
          [column, column + 1],
          [start, end],
        ]),
      ),
    );
  return { ...table, rows: shape[1], readRows };
}

interface Vector {
  dataset: DatasetInfo;
  name: string;
  variable: string;
  rows: number;
  read(start: number, end: number): Promise<Columns[number]>;
}

/** N, N × 1 or MATLAB's 1 × N. A data set called "xy" is two vectors. */
function vectorsOf(file: Hdf5File, dataset: DatasetInfo): Vector[] {
  const { path, shape } = dataset;
  const name = nameOf(path);
  const names = /xys?$/i.test(name) ? ['x', 'y'] : roleOf(name) ? [name] : [];
  const across = shape.length === 2 ? shape.lastIndexOf(names.length) : -1;
  if (dataset.members || (across < 0 && (shape.length !== 1 || names.length > 1))) return [];
  return names.map((each, column) => ({
    dataset,
    name: each,
    variable: name,
    rows: shape[across === 0 ? 1 : 0],
    read(start, end) {
      const ranges: [number, number][] = [[start, end]];
      return file.read(path, across < 0 ? ranges : ranges.toSpliced(across, 0, [column, column + 1]));
    },
  }));
}

/** A group with a vector each for t, x, y and p, or several such sets. The frames' times may lie beside them. */
function vectorTables(file: Hdf5File, group: string, members: DatasetInfo[]): EventTable[] {
  const all = members.flatMap((dataset) => vectorsOf(file, dataset));
  let left = all.filter(({ name }) => !isNamedLikeFrames(name)).sort((a, b) => b.rows - a.rows);
  const sets: Vector[][] = [];
  for (let set = firstRecording(left); set; set = firstRecording(left)) {
    sets.push(set);
    left = left.filter((vector) => !sets.flat().includes(vector));
  }
  return sets.map((columns) => ({
    path: `${group || '/'}${sets.length > 1 ? ` (${columns[0].variable}, …)` : ''}`,
    datasets: columns.map(({ dataset }) => dataset),
    names: columns.map(({ name }) => name),
    rows: Math.min(...columns.map(({ rows }) => rows)),
    readRows: (start, end) => Promise.all(columns.map((column) => column.read(start, end))),
  }));
}

/** Poses and calibrations can be four wide too, so tables with "event" in their path go first. */
export function findEventTables(file: Hdf5File): EventTable[] {
  const groups = [...groupBy(file.datasets, ({ path }) => folderOf(path))];
  const tables = [
    ...groups.flatMap(([path, members]) => vectorTables(file, path, members)),
    ...file.datasets.flatMap((dataset) => packedTable(file, dataset) ?? []),
  ];
  const isNamed = ({ path }: EventTable): boolean => /event/i.test(path);
  return [
    ...tables.filter(isNamed),
    ...tables.filter((table) => !isNamed(table)).sort((a, b) => b.rows - a.rows),
  ];
}
