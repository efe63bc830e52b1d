/** Storage that outlasts a visit. Any call may fail: a browser may refuse to store anything. */
export interface RecordStore<T> {
  list(): Promise<T[]>;
  /** `replacing` is removed in the same transaction, so that a renamed record is never lost, nor there twice. */
  put(record: T, replacing?: string): Promise<void>;
  delete(id: string): Promise<void>;
}

/** A stored pin or model that does not open. It stays stored until the user removes it. */
export interface Unreadable {
  id: string;
  reason: string;
  record: unknown;
}

async function copied(value: unknown): Promise<unknown> {
  if (value instanceof Blob) return new Blob([await value.arrayBuffer()], { type: value.type });
  if (typeof value !== 'object' || value?.constructor !== Object) return value;
  const entries = Object.entries(value).map(async ([key, each]) => [key, await copied(each)] as const);
  return Object.fromEntries(await Promise.all(entries));
}

/** In WebKit a stored Blob ends with its record, so a record that is to outlast its removal needs copies. */
export function withOwnBlobs<T>(record: T): Promise<T> {
  // One that cannot be read must still be removable.
  return (copied(record) as Promise<T>).catch(() => record);
}
