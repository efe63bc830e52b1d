import type { Backend } from '../backends/backend';
import type { RecordStore } from '../contract/records';
import type { Readers } from '../formats/platform-readers';
import type { Model } from '../models/model';
import type { StoredModel } from '../models/stored-model';

/** All that differs between a browser and Node. */
export interface Platform {
  backend: Backend;
  /** The folders of models/. */
  models: Model[];
  /** For the models that the user adds. */
  storage: RecordStore<StoredModel>;
  readers: Readers;
}
