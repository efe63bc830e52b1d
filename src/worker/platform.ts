import type { Backend } from '../backends/backend';
import { download } from '../backends/download';
import type { Platform } from '../engine/platform';
import { openHdf5 } from '../formats/hdf5/connection';
import {
  decodeInWorker,
  readEventsInWorker,
  readInWorker,
  readRowsInWorker,
} from '../formats/workers/connection';
import { parseManifest } from '../models/manifest';
import { browserRecords } from './records';

const manifests = import.meta.glob<unknown>('../../models/*/model.json', { eager: true, import: 'default' });
const graphUrls = import.meta.glob<string>('../../models/*/*.onnx', {
  eager: true,
  import: 'default',
  query: '?url',
});

export function browserPlatform(backend: Backend): Platform {
  return {
    backend,
    models: Object.entries(manifests).map(([path, json]) => ({
      manifest: parseManifest(json),
      files: {
        graph: (file, task) => download(graphUrls[path.replace('model.json', file)], task),
        data: () => undefined,
        downloads: Object.entries(graphUrls).flatMap(([graph, url]) =>
          graph.startsWith(path.replace('model.json', '')) ? new URL(url, location.href).href : [],
        ),
      },
    })),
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
