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
