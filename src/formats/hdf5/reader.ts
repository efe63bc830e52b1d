import type { Size } from '../../imaging/frame';
import { readers } from '../platform-readers';
import { noteLeftOut, type ReadContext, type Stream } from '../streams/stream';
import { rowBlocks } from '../table/table';
import { tableStream, withFrames } from '../table/table-stream';
import { findDataset, type Hdf5File } from './contents';
import { type EventTable, findEventTables } from './event-tables';
import { findFrames, unreadPictures } from './frames';

const ECF_FILTER = 36_559;
const READABLE_FILTERS = [1, 2, 3, 4, 5, 6, 32_000, 32_001, 32_004, 32_008, 32_015];

/** A layout is known by the path of its events. `names` gives the columns of a plain matrix. */
const LAYOUTS = [
  { name: 'MVSEC', path: /^\/davis\/\w+\/events$/, names: ['x', 'y', 't (s)', 'p'] },
  { name: 'DSEC', path: /^\/events\/t$/ },
  { name: 'Monash', path: /^\/events\/ts$/ },
  { name: 'v2e', path: /^\/events$/ },
  { name: 'Prophesee', path: /^\/CD\/events$/ },
];

function assertReadable({ datasets }: EventTable): void {
  const filter = datasets.flatMap(({ filters }) => filters).find((id) => !READABLE_FILTERS.includes(id));
  if (filter === ECF_FILTER) {
    throw new Error(
      "it is HDF5 in Prophesee's ECF compression. Open the RAW file it was made from, or convert it with metavision_file_to_dat",
    );
  }
  if (filter !== undefined)
    throw new Error(`it is compressed with HDF5 filter ${filter}. Repack it with "h5repack -f GZIP=1"`);
}

function sensorOf({ attributes }: Hdf5File): Size | undefined {
  const [, ...geometry] = /^(\d+)x(\d+)$/.exec(String(attributes.geometry)) ?? [];
  const resolution: unknown[] = Array.isArray(attributes.sensor_resolution)
    ? attributes.sensor_resolution
    : [];
  const [width, height] = (geometry.length > 0 ? geometry : [resolution[1], resolution[0]]).map(Number);
  return width > 0 && height > 0 ? { width, height } : undefined;
}

function chooseTable(file: Hdf5File, { report }: ReadContext): EventTable {
  const tables = findEventTables(file);
  if (tables.length === 0) {
    const found = file.datasets
      .slice(0, 6)
      .map(({ path }) => path)
      .join(', ');
    throw new Error(
      `it has neither an N × 4 data set nor vectors named t, x, y and p, but ${found || 'no data sets'}`,
    );
  }
  const options = Object.fromEntries(tables.map(({ path }) => [path, path]));
  const chosen = report.decide({ id: 'hdf5Events', label: 'Events at', options, inferred: tables[0].path });
  return tables.find(({ path }) => path === chosen) ?? tables[0];
}

export async function readHdf5(blob: Blob, context: ReadContext): Promise<Stream> {
  const file = await readers.openHdf5(blob);
  const table = chooseTable(file, context);
  assertReadable(table);
  const layout = LAYOUTS.find(({ path }) => path.test(table.datasets[0].path));
  const [offsetUs] = findDataset(file, '/t_offset') ? await file.read('/t_offset') : [0];
  const found = await findFrames(file, table);
  if (!context.frameSize) noteLeftOut(context, unreadPictures(file, found));
  const events = tableStream(
    {
      format: layout ? `HDF5, ${layout.name} layout` : 'HDF5',
      names: table.names ?? layout?.names,
      sensor: sensorOf(file),
      rows: table.rows,
      offsetUs,
      blocks: () => rowBlocks(table.rows, (start, end) => table.readRows(start, end)),
    },
    context,
  );
  return withFrames(events, found.frames);
}
