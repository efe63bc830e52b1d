import { type IDBPDatabase, openDB } from 'idb';
import type { RecordStore } from '../contract/records';

/** A browser's own message for this may be empty. */
function explain(cause: unknown): never {
  const isFull = cause instanceof Error && cause.name === 'QuotaExceededError';
  throw isFull ? new Error('its storage is full', { cause }) : cause;
}

/** An IndexedDB database of one object store. */
export function browserRecords<T>(name: string, store: string, keyPath: string): RecordStore<T> {
  const using = async <R>(work: (database: IDBPDatabase) => Promise<R>): Promise<R> => {
    const database = await openDB(name, 1, {
      upgrade: (created) => void created.createObjectStore(store, { keyPath }),
    });
    try {
      return await work(database);
    } finally {
      database.close();
    }
  };
  return {
    list: () => using<T[]>((database) => database.getAll(store)),
    put: (record, replacing) =>
      using(async (database) => {
        const { store: records, done } = database.transaction(store, 'readwrite');
        await Promise.all([records.put(record), replacing !== undefined && records.delete(replacing), done]);
      }).catch(explain),
    delete: (id) => using((database) => database.delete(store, id)),
  };
}
