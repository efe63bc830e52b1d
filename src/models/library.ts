import type { ModelSummary } from '../contract/messages';
import { messageOf } from '../contract/task';
import { deleteModel, loadModels, renameModel, saveModel } from '../worker/records';
import { stepsOf } from './manifest';
import { BUNDLED_MODELS, type Model } from './model';
import { hasBranches, recipeOf } from './recipe';
import { modelOfStored, type StoredModel, withFreeId } from './stored-model';

interface Entry {
  model: Model;
  stored?: StoredModel;
  /** Why it will not survive a reload. */
  unsaved?: string;
}

/** The models on offer: the bundled ones, and those that the user added. */
export class ModelLibrary {
  private readonly entries = new Map<string, Entry>(
    BUNDLED_MODELS.map((model) => [model.manifest.id, { model }]),
  );

  /** Without a browser store there is nothing to load. A record that does not open is left as it is. */
  async load(unsaved: StoredModel[]): Promise<void> {
    const records = await loadModels().catch(() => []);
    for (const record of records) {
      try {
        const isTaken = (id: string): boolean =>
          this.isBundled(id) || records.some((other) => other.id === id);
        const stored = this.isBundled(record.id) ? withFreeId(record, isTaken) : record;
        const model = modelOfStored(stored);
        this.entries.set(stored.id, { model, stored });
        if (stored !== record) await renameModel(record.id, stored);
      } catch (error) {
        console.warn(`The stored model ${record.id} does not open: ${messageOf(error)}`);
      }
    }
    for (const stored of unsaved) await this.put(stored, modelOfStored(stored));
  }

  unsaved(): StoredModel[] {
    return [...this.entries.values()].flatMap(({ stored, unsaved }) =>
      stored && unsaved !== undefined ? stored : [],
    );
  }

  get(id: string): Model {
    return this.entry(id).model;
  }

  find(id: string): Model | undefined {
    return this.entries.get(id)?.model;
  }

  isBundled(id: string): boolean {
    return this.entries.has(id) && !this.entry(id).stored;
  }

  stored(id: string): StoredModel | undefined {
    return this.entries.get(id)?.stored;
  }

  async put(stored: StoredModel, model: Model): Promise<void> {
    const unsaved = await saveModel(stored).then(() => undefined, messageOf);
    this.entries.set(stored.id, { model, stored, unsaved });
  }

  async remove(id: string): Promise<void> {
    const { stored, unsaved } = this.entry(id);
    if (!stored) throw new Error(`${id} is built in, and cannot be removed.`);
    // Even if this version was never saved, an earlier one may have been.
    await deleteModel(id).catch((error: unknown) => {
      if (unsaved === undefined) throw error;
    });
    this.entries.delete(id);
  }

  summaries(): ModelSummary[] {
    return [...this.entries.values()].map(({ model: { manifest }, stored, unsaved }) => {
      const { id, name, provenance, events, repeatLabel, stages, fixedSize, cascade, shows } = manifest;
      const recipe = recipeOf(manifest, {});
      return {
        id,
        name,
        provenance,
        events,
        recipe,
        fixedSize,
        cascade,
        shows,
        unsaved,
        stepsLabel: recipe.steps > 1 ? (repeatLabel ?? 'Steps') : undefined,
        hasBranches: hasBranches(manifest),
        isNetwork: stages.length > 0,
        takesB: stepsOf(manifest).some(({ inputs }) => inputs.some(({ value }) => value === 'brightness')),
        repeat:
          repeatLabel !== undefined && stored?.kind === 'checkpoint'
            ? { label: repeatLabel, count: recipe.steps }
            : undefined,
        json: stored?.kind === 'graphs' ? JSON.stringify(stored.manifest, undefined, 2) : undefined,
      };
    });
  }

  private entry(id: string): Entry {
    const entry = this.entries.get(id);
    if (!entry) throw new Error(`There is no model "${id}".`);
    return entry;
  }
}
