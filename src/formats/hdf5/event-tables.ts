import { folderOf, groupBy, nameOf } from '../paths';
import { isNamedLikeFrames } from '../table/frame-stacks';
import { namedOrder, roleOf } from '../table/names';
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
    rows: shape[across === 0 ? 1 : 0],
    read(start, end) {
      const ranges: [number, number][] = [[start, end]];
      return file.read(path, across < 0 ? ranges : ranges.toSpliced(across, 0, [column, column + 1]));
    },
  }));
}

/** A group with a vector each for t, x, y and p. The frames' times may lie beside them. */
function vectorTable(file: Hdf5File, path: string, members: DatasetInfo[]): EventTable | undefined {
  const all = members.flatMap((dataset) => vectorsOf(file, dataset));
  const vectors = all.filter(({ name }) => !isNamedLikeFrames(name)).sort((a, b) => b.rows - a.rows);
  const order = namedOrder(vectors.map(({ name }) => name));
  if (!order) return undefined;
  const columns = Object.values(order).map((index) => vectors[index]);
  return {
    path: path || '/',
    datasets: columns.map(({ dataset }) => dataset),
    names: columns.map(({ name }) => name),
    rows: Math.min(...columns.map(({ rows }) => rows)),
    readRows: (start, end) => Promise.all(columns.map((column) => column.read(start, end))),
  };
}

/** Poses and calibrations can be four wide too, so tables with "event" in their path go alone. */
export function findEventTables(file: Hdf5File): EventTable[] {
  const groups = [...groupBy(file.datasets, ({ path }) => folderOf(path))];
  const tables = [
    ...groups.flatMap(([path, members]) => vectorTable(file, path, members) ?? []),
    ...file.datasets.flatMap((dataset) => packedTable(file, dataset) ?? []),
  ];
  const named = tables.filter(({ path }) => /event/i.test(path));
  return named.length > 0 ? named : tables.sort((a, b) => b.rows - a.rows);
}
