import { folderOf, groupBy, nameOf } from '../paths';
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

/** A group with a vector each for t, x, y and p. */
function vectorTable(file: Hdf5File, path: string, members: DatasetInfo[]): EventTable | undefined {
  const vectors = members.filter(({ shape, path: own }) => shape.length === 1 && roleOf(nameOf(own)));
  const order = namedOrder(vectors.map((vector) => nameOf(vector.path)));
  if (!order) return undefined;
  const datasets = Object.values(order).map((index) => vectors[index]);
  return {
    path: path || '/',
    datasets,
    names: datasets.map((dataset) => nameOf(dataset.path)),
    rows: Math.min(...datasets.map(({ shape }) => shape[0])),
    readRows: (start, end) => Promise.all(datasets.map((dataset) => file.read(dataset.path, [[start, end]]))),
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
