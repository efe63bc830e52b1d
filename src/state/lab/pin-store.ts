/** The pins in this browser, and their notes. */
import pLimit from 'p-limit';
import { type Case, caseSchema, LONGEST_NOTE, type Pin } from '../../contract/case';
import { parseStored } from '../../contract/parse';
import { type Unreadable, withOwnBlobs } from '../../contract/records';
import { messageOf } from '../../contract/task';
import { browserRecords } from '../../worker/records';
import { readLocal, writeLocal } from '../local-storage';
import { offerUndo } from '../removals';
import { detach, useStore } from '../store';

const STORE_NOTE_AFTER_MS = 600;
/** A note is written to localStorage as it is typed, because a reload does not wait for IndexedDB. */
const draftKey = (id = 'new'): string => `evlux-note-${id}`;

const storage = browserRecords<Pin>('evlux-pins', 'pins', 'case.id');
/** Keeps a late write from bringing a removed pin back. */
const inOrder = pLimit(1);
/** The store holds what the pins say, and this their excerpts too. `isEdited` lasts until a note is written. */
const pins = new Map<string, Pin & { unsaved?: string; isEdited?: boolean }>();
const unreadable = new Map<string, Unreadable & { record: Pin }>();
const noteTimers = new Map<string, ReturnType<typeof setTimeout>>();

function list(): void {
  const cases = [...pins.values()].map((pin) => ({ ...pin.case, unsaved: pin.unsaved }));
  // A case file may have taken an unreadable pin's place.
  const unreadablePins = [...unreadable.values()].filter(({ id }) => !pins.has(id));
  useStore.setState({ pins: cases.sort((a, b) => a.pinnedAt - b.pinnedAt), unreadablePins });
}

export function labelOfPin({ names, settings }: Case): string {
  return `${names.recording}, frame ${settings.frame}`;
}

export function findPin(id: string): Pin | undefined {
  return pins.get(id);
}

export function pinWith(id: string): Pin {
  const pin = pins.get(id);
  if (!pin) throw new Error('That pin is gone.');
  return pin;
}

/** A pin that the browser cannot store is still good until the page closes. */
async function write({ case: described, excerpt, result }: Pin): Promise<void> {
  const { id } = described;
  const pin = await withOwnBlobs({ case: described, excerpt, ...(result && { result }) });
  const unsaved = await storage.put(pin).then(() => undefined, messageOf);
  // Typing may have gone on meanwhile.
  const note = pins.get(id)?.case.note ?? described.note;
  pins.set(id, { ...pin, case: { ...described, note }, unsaved, isEdited: note !== described.note });
  if (unsaved === undefined && note === described.note) writeLocal(draftKey(id), undefined);
  list();
}

/** A pin that is here already keeps its note. */
export function keepPin(pin: Pin): Promise<void> {
  return inOrder(() => {
    const { note } = (pins.get(pin.case.id) ?? pin).case;
    return write({ ...pin, case: { ...pin.case, note } });
  });
}

/** Takes up the stored pins and notes, which another tab may have written. What is not stored yet stays. */
export function loadPins(): Promise<void> {
  useStore.setState(({ newNote }) => ({ newNote: newNote || (readLocal(draftKey()) ?? '') }));
  return inOrder(async () => {
    for (const record of await storage.list()) {
      const { id } = record.case;
      const known = pins.get(id);
      if (known?.isEdited || known?.unsaved !== undefined) continue;
      try {
        pins.set(id, { ...(known ?? record), case: parseStored(caseSchema, record.case, 'record') });
        const draft = readLocal(draftKey(id));
        if (draft !== undefined) editNote(id, draft);
      } catch (error) {
        unreadable.set(id, { id, record, reason: messageOf(error) });
      }
    }
    list();
  });
}

export function editNewNote(newNote: string): void {
  useStore.setState({ newNote });
  writeLocal(draftKey(), newNote || undefined);
}

export function editNote(id: string, text: string): void {
  const pin = pinWith(id);
  const note = text.slice(0, LONGEST_NOTE);
  pins.set(id, { ...pin, case: { ...pin.case, note }, isEdited: true });
  writeLocal(draftKey(id), note);
  list();
  const store = async (): Promise<void> => (pins.has(id) ? write(pinWith(id)) : undefined);
  clearTimeout(noteTimers.get(id));
  noteTimers.set(
    id,
    setTimeout(() => detach(inOrder(store)), STORE_NOTE_AFTER_MS),
  );
}

async function putBackUnreadable(broken: Unreadable & { record: Pin }): Promise<void> {
  if (pins.has(broken.id)) return;
  await storage.put(broken.record);
  unreadable.set(broken.id, broken);
  list();
}

export function removePin(id: string): Promise<void> {
  return inOrder(async () => {
    const [pin, broken] = await Promise.all([withOwnBlobs(pins.get(id)), withOwnBlobs(unreadable.get(id))]);
    await storage.delete(id).catch((error: unknown) => {
      if (pin?.unsaved === undefined) throw error;
    });
    pins.delete(id);
    unreadable.delete(id);
    writeLocal(draftKey(id), undefined);
    list();
    if (pin) offerUndo(`the pin of ${labelOfPin(pin.case)}`, () => keepPin(pin));
    else if (broken) offerUndo(`the pin ${id}`, () => inOrder(putBackUnreadable, broken));
  });
}
