import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { StoredModel } from '../models/stored-model';

interface Schema extends DBSchema {
  models: { key: string; value: StoredModel };
}

async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>('evlux', 1, {
    upgrade(created) {
      created.createObjectStore('models', { keyPath: 'id' });
    },
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

/** Oldest first. */
export async function loadModels(): Promise<StoredModel[]> {
  const models = await withDatabase((database) => database.getAll('models'));
  return models.sort((a, b) => a.addedAt - b.addedAt);
}

export async function saveModel(model: StoredModel): Promise<void> {
  await withDatabase((database) => database.put('models', model));
}

export function deleteModel(id: string): Promise<void> {
  return withDatabase((database) => database.delete('models', id));
}

/** In one transaction, so that the model is never lost, nor there twice. */
export function renameModel(oldId: string, model: StoredModel): Promise<void> {
  return withDatabase(async (database) => {
    const { store, done } = database.transaction('models', 'readwrite');
    await Promise.all([store.put(model), store.delete(oldId), done]);
  });
}
