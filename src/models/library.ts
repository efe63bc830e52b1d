import type { AddResult, ModelList, ModelSummary, RemovedModel } from '../contract/messages';
import { type RecordStore, type Unreadable, withOwnBlobs } from '../contract/records';
import { MOST_STEPS } from '../contract/settings';
import { messageOf, type Task } from '../contract/task';
import type { ResultSet } from '../formats/results/result-set';
import type { SourceBlob } from '../formats/source-file';
import type { ModelForm } from './import/form';
import { parseManifest } from './manifest';
import type { Model, ModelRunner } from './model';
import { modelOfStored, type StoredModel, withFreeId } from './stored-model';
import { summariseModel } from './summary';

/** The default, the challenge's baseline, its entries by rank, then the rest. */
const ORDER = [
  'evlux',
  'see-net',
  'event-scam',
  'event-restormer',
  'event-fuse',
  'evlcd',
  'refm',
  'see-splitnet',
  'llve-seg',
  'edi',
  'complementary',
];

interface Entry {
  model: Model;
  stored?: StoredModel;
  /** Why it will not survive a reload. */
  unsaved?: string;
}

/** The models on offer: the bundled ones, and those that the user added. */
export class ModelLibrary {
  private readonly entries = new Map<string, Entry>();
  private readonly unreadable = new Map<string, Unreadable & { record: StoredModel }>();
  /** Bundled graphs that wait for a user's checkpoint. */
  private readonly architectures: Model[];

  constructor(
    bundled: Model[],
    private readonly storage: RecordStore<StoredModel>,
    private readonly runner: ModelRunner,
  ) {
    const placeOf = ({ manifest }: Model): number => [...ORDER, manifest.id].indexOf(manifest.id);
    this.architectures = bundled.filter(({ manifest }) => manifest.checkpoint);
    for (const model of bundled.toSorted((a, b) => placeOf(a) - placeOf(b)))
      if (!model.manifest.checkpoint) this.entries.set(model.manifest.id, { model });
  }

  /** `unsaved` are the models of an earlier engine that storage refused. */
  async load(unsaved: StoredModel[]): Promise<void> {
    const records = await this.storage.list().catch((error: unknown) => {
      console.warn('The stored models are out of reach.', error);
      return [];
    });
    const isTaken = (id: string): boolean => this.isBundled(id) || records.some((other) => other.id === id);
    for (const record of records.toSorted((a, b) => a.addedAt - b.addedAt)) {
      try {
        const stored = this.isBundled(record.id) ? withFreeId(record, isTaken) : record;
        const model = modelOfStored(stored, this.architectures);
        if (stored === record) this.entries.set(stored.id, { model, stored });
        else await this.put(stored, model, record.id);
      } catch (error) {
        this.unreadable.set(record.id, { id: record.id, record, reason: messageOf(error) });
      }
    }
    for (const stored of unsaved) await this.put(stored);
  }

  list(): Omit<ModelList, 'lpipsLacks'> {
    return {
      models: [...this.entries.keys()].map((id) => this.summary(id)),
      unreadable: [...this.unreadable.values()],
      unsaved: [...this.entries.values()].flatMap(({ stored, unsaved }) =>
        stored && unsaved !== undefined ? stored : [],
      ),
      publications: this.architectures.flatMap(({ manifest: { name, checkpoint } }) =>
        checkpoint?.published ? { name, ...checkpoint.published } : [],
      ),
    };
  }

  has(id: string): boolean {
    return this.entries.has(id);
  }

  get(id: string): Model {
    return this.entry(id).model;
  }

  summary(id: string): ModelSummary {
    const { model, stored, unsaved } = this.entry(id);
    return { ...summariseModel(model, stored, unsaved), downloads: model.files.downloads };
  }

  stored(id: string): StoredModel | undefined {
    return this.entries.get(id)?.stored;
  }

  async add(files: SourceBlob[], form: ModelForm | undefined, task: Task): Promise<AddResult> {
    const { readModels } = await import('./import/read-models');
    const read = await readModels(
      files,
      form,
      {
        architectures: this.architectures,
        runner: this.runner,
        isTaken: (id) => this.stored(id) !== undefined,
      },
      task,
    );
    if ('draft' in read) return read;
    const candidates = read.models.map((dropped) => {
      const stored = withFreeId(dropped, (id) => this.isBundled(id) || this.unreadable.has(id));
      if (form && this.entries.has(stored.id))
        throw new Error(`There is a model with the id "${stored.id}" already. Choose another name.`);
      // The same weights again keep the number of repeats that was set for them.
      const earlier = this.stored(stored.id);
      const isAgain = stored.kind === 'checkpoint' && earlier?.kind === 'checkpoint';
      return isAgain ? { ...stored, repeat: earlier.repeat } : stored;
    });
    await this.testAndPut(candidates, task);
    return { added: candidates.at(-1)?.id, rest: read.rest };
  }

  /** Results last for this visit. They replace those of the same name. Gives their id. */
  addResults(results: ResultSet): string {
    const { name } = results;
    const manifest = parseManifest({
      formatVersion: 1,
      id: `results:${name}`,
      name,
      provenance: { weights: 'user', description: 'Your saved pictures, shown and scored as they are.' },
      stages: [],
      output: 'image',
      recipe: { match: 'none' },
    });
    const files = { graph: () => Promise.reject(new Error('Results have no graph.')), data: () => undefined };
    this.entries.set(manifest.id, { model: { manifest, files, results } });
    return manifest.id;
  }

  removeResults(id: string): void {
    if (this.get(id).results) this.entries.delete(id);
  }

  /** Adds a model that came with a case, unless it is here already. It never replaces another. Gives its id. */
  async addFromCase(given: StoredModel, task: Task): Promise<string> {
    const isSame = (id: string): boolean => this.stored(id)?.addedAt === given.addedAt;
    const stored = withFreeId(
      given,
      (id) => (this.entries.has(id) && !isSame(id)) || this.unreadable.has(id),
    );
    if (!isSame(stored.id)) await this.testAndPut([stored], task);
    return stored.id;
  }

  setRepeat(id: string, repeat: number): Promise<void> {
    const stored = this.stored(id);
    if (stored?.kind !== 'checkpoint' || !this.get(id).manifest.repeatLabel)
      throw new Error(`${id} has no rounds to set.`);
    if (!Number.isInteger(repeat) || repeat < 1 || repeat > MOST_STEPS)
      throw new Error(`Rounds must be a whole number from 1 to ${MOST_STEPS}.`);
    return this.put({ ...stored, repeat });
  }

  /** Gives what `putBack` needs. */
  async remove(id: string): Promise<RemovedModel> {
    const unreadable = this.unreadable.get(id);
    if (unreadable) {
      const removed = await withOwnBlobs(unreadable);
      await this.storage.delete(id);
      this.unreadable.delete(id);
      return removed;
    }
    const { model, stored, unsaved } = this.entry(id);
    if (!stored) throw new Error(`${id} is built in, and cannot be removed.`);
    const record = await withOwnBlobs(stored);
    // Even if this version was never saved, an earlier one may have been.
    await this.storage.delete(id).catch((error: unknown) => {
      if (unsaved === undefined) throw error;
    });
    this.entries.delete(id);
    await this.runner.close(model);
    return { record };
  }

  /** It never replaces a model that has taken the id since. Gives the id that it has now. */
  async putBack({ record, reason }: RemovedModel): Promise<string> {
    const stored = withFreeId(record, (id) => this.entries.has(id) || this.unreadable.has(id));
    if (reason === undefined) await this.put(stored);
    else {
      await this.storage.put(stored);
      this.unreadable.set(stored.id, { id: stored.id, record: stored, reason });
    }
    return stored.id;
  }

  /** Adds all of them or none. */
  private async testAndPut(records: StoredModel[], task: Task): Promise<void> {
    const candidates = records.map((stored) => ({
      stored,
      model: modelOfStored(stored, this.architectures),
    }));
    try {
      for (const { stored, model } of candidates)
        if (stored.kind === 'graphs') await this.runner.test(model, task);
      if (candidates.length > 0) await task.step('Storing the model', undefined, true);
    } catch (error) {
      for (const { model } of candidates) await this.runner.close(model);
      throw error;
    }
    for (const { stored, model } of candidates) await this.put(stored, model);
  }

  private async put(
    stored: StoredModel,
    model = modelOfStored(stored, this.architectures),
    oldId?: string,
  ): Promise<void> {
    const replaced = this.entries.get(stored.id);
    const unsaved = await this.storage.put(stored, oldId).then(() => undefined, messageOf);
    this.entries.set(stored.id, { model, stored, unsaved });
    if (replaced) await this.runner.close(replaced.model);
  }

  private isBundled(id: string): boolean {
    return this.entries.has(id) && !this.stored(id);
  }

  private entry(id: string): Entry {
    const entry = this.entries.get(id);
    if (!entry) throw new Error(`There is no model "${id}".`);
    return entry;
  }
}
