import type { Backend } from '../backends/backend';
import { BUNDLED } from '../backends/bundled';
import { download } from '../backends/download';
import type { Platform } from '../engine/platform';
import { openHdf5 } from '../formats/hdf5/connection';
import {
  decodeInWorker,
  readEventsInWorker,
  readInWorker,
  readRowsInWorker,
} from '../formats/workers/connection';
import { bundledModel } from '../models/bundled';
import { browserRecords } from './records';

export function browserPlatform(backend: Backend): Platform {
  return {
    backend,
    models: BUNDLED.map((folder) => bundledModel(folder, download)),
    storage: browserRecords('evlux', 'models', 'id'),
    readers: {
      decodeImage: decodeInWorker,
      readBytes: readInWorker,
      readRows: readRowsInWorker,
      readEvents: readEventsInWorker,
      openHdf5,
    },
  };
}
