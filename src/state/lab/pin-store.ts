import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Pin } from '../../contract/case';

interface Schema extends DBSchema {
  pins: { key: string; value: Pin };
}

export async function withPins<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>('evlux-pins', 1, {
    upgrade(created) {
      created.createObjectStore('pins', { keyPath: 'case.id' });
    },
  });
  return work(database).finally(() => database.close());
}
