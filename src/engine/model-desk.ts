import type { AddResult } from '../contract/messages';
import type { Task } from '../contract/task';
import type { SourceBlob } from '../formats/source-file';
import type { ModelForm } from '../models/import/form';
import type { ModelLibrary } from '../models/library';
import type { Model } from '../models/model';
import { modelOfStored, type StoredModel, withFreeId } from '../models/stored-model';
import type { GraphCache } from './graph-cache';
import { smokeTest } from './smoke-test';

/** Adds, changes and removes the user's models. A model that fails its trial never reaches the shelf. */
export class ModelDesk {
  constructor(
    private readonly shelf: ModelLibrary,
    private readonly graphs: GraphCache,
    private readonly onRetire: () => void,
  ) {}

  async add(files: SourceBlob[], form: ModelForm | undefined, task: Task): Promise<AddResult> {
    const { readModels } = await import('../models/import/read-models');
    const read = await readModels(files, form, task);
    if ('draft' in read) return read;
    const candidates = read.models.map((dropped) => {
      const stored = withFreeId(dropped, (id) => this.shelf.isBundled(id));
      if (form && this.shelf.find(stored.id))
        throw new Error(`There is a model with the id "${stored.id}" already. Choose another name.`);
      // The same weights again keep the number of rounds that was set for them.
      const earlier = this.shelf.stored(stored.id);
      const kept =
        stored.kind === 'checkpoint' && earlier?.kind === 'checkpoint'
          ? { ...stored, repeat: earlier.repeat }
          : stored;
      return { stored: kept, model: modelOfStored(kept) };
    });
    await this.admit(candidates, task);
    return { added: candidates.at(-1)?.stored.id, rest: read.rest, models: this.shelf.summaries() };
  }

  /** Adds a model that came with a case, unless it is here already. Gives its id. */
  async addGuest(guest: StoredModel, task: Task): Promise<string> {
    const isSame = (id: string): boolean => this.shelf.stored(id)?.addedAt === guest.addedAt;
    const stored = withFreeId(guest, (id) => this.shelf.find(id) !== undefined && !isSame(id));
    if (!isSame(stored.id)) await this.admit([{ stored, model: modelOfStored(stored) }], task);
    return stored.id;
  }

  setRepeat(id: string, repeat: number): Promise<void> {
    const stored = this.shelf.stored(id);
    if (stored?.kind !== 'checkpoint' || !this.shelf.get(id).manifest.repeatLabel)
      throw new Error(`${id} has no rounds to set.`);
    if (!Number.isInteger(repeat) || repeat < 1 || repeat > 1000)
      throw new Error('Rounds must be a whole number from 1 to 1000.');
    const changed = { ...stored, repeat };
    return this.put(changed, modelOfStored(changed));
  }

  async remove(id: string): Promise<void> {
    const model = this.shelf.get(id);
    await this.shelf.remove(id);
    await this.retire(model);
  }

  private async admit(candidates: { stored: StoredModel; model: Model }[], task: Task): Promise<void> {
    try {
      for (const { stored, model } of candidates)
        if (stored.kind === 'graphs') await smokeTest(this.graphs, model, task);
      if (candidates.length > 0) await task.step('Storing the model', undefined, true);
    } catch (error) {
      for (const { model } of candidates) await this.graphs.close(model);
      throw error;
    }
    for (const { stored, model } of candidates) await this.put(stored, model);
  }

  private async put(stored: StoredModel, model: Model): Promise<void> {
    const replaced = this.shelf.find(stored.id);
    await this.shelf.put(stored, model);
    if (replaced) await this.retire(replaced);
  }

  private retire(model: Model): Promise<void> {
    this.onRetire();
    return this.graphs.close(model);
  }
}
