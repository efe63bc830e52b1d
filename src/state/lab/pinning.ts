import { CASE_EXTENSION, type Case, caseSchema, LONGEST_NOTE, type Pin } from '../../contract/case';
import type { SourceBlob } from '../../contract/messages';
import { parseStored } from '../../contract/parse';
import type { Unreadable } from '../../contract/records';
import { messageOf } from '../../contract/task';
import { browserRecords } from '../../worker/records';
import type { RemoteEngine } from '../engine-worker';
import { listModels } from '../models';
import {
  currentChoices,
  fingerprint,
  load,
  type Opening,
  openView,
  reopening,
  sampleOpening,
} from '../opening';
import { SAMPLES } from '../samples';
import { client, renderer } from '../services';
import { degradationOfInput, frameNumber, selectedModel, useStore } from '../store';
import { save } from './saving';

const storage = browserRecords<Pin>('evlux-pins', 'pins', 'case.id');
/** The store holds what the pins say, and this their excerpts too. */
const pins = new Map<string, Pin & { unsaved?: string }>();
const unreadable = new Map<string, Unreadable>();

function list(): void {
  const cases = [...pins.values()].map((pin) => ({ ...pin.case, unsaved: pin.unsaved }));
  // A case file may have taken an unreadable pin's place.
  const unreadablePins = [...unreadable.values()].filter(({ id }) => !pins.has(id));
  useStore.setState({ pins: cases.sort((a, b) => a.pinnedAt - b.pinnedAt), unreadablePins });
}

/** A pin that the browser cannot store is still good until the page closes. */
async function keep({ case: described, excerpt }: Pin): Promise<void> {
  const pin = { case: described, excerpt };
  const unsaved = await storage.put(pin).then(() => undefined, messageOf);
  pins.set(described.id, { ...pin, unsaved });
  list();
}

export async function loadPins(): Promise<void> {
  for (const record of await storage.list()) {
    try {
      pins.set(record.case.id, { ...record, case: parseStored(caseSchema, record.case, 'record') });
    } catch (error) {
      unreadable.set(record.case.id, { id: record.case.id, record, reason: messageOf(error) });
    }
  }
  list();
}

function pinWith(id: string): Pin {
  const pin = pins.get(id);
  if (!pin) throw new Error('That pin is gone.');
  return pin;
}

export function pinCase(note: string): Promise<void> {
  return renderer.whenCurrent(async (engine, state) => {
    const { settings, view, recording, input, sample } = state;
    if (!recording?.frames || !input) throw new Error('A pin needs a frame.');
    const { excerpt, excerptFrame } = await engine.excerpt(settings);
    const described: Case = {
      formatVersion: 1,
      id: crypto.getRandomValues(new Uint32Array(2)).join('-'),
      pinnedAt: Date.now(),
      note: note.slice(0, LONGEST_NOTE),
      names: {
        recording: sample?.name ?? recording.name,
        frame: input.name,
        model: selectedModel(state)?.name ?? '',
      },
      settings: { ...settings, frame: frameNumber(state) },
      look: view,
      excerptFrame,
      origin: {
        sample: sample?.id,
        fingerprint: fingerprint(),
        choices: currentChoices(),
        degradation: degradationOfInput(state),
      },
    };
    await keep({ case: described, excerpt });
  });
}

export async function editNote(id: string, note: string): Promise<void> {
  const pin = pinWith(id);
  return keep({ ...pin, case: { ...pin.case, note: note.slice(0, LONGEST_NOTE) } });
}

export async function removePin(id: string): Promise<void> {
  await storage.delete(id).catch((error: unknown) => {
    if (pins.get(id)?.unsaved === undefined) throw error;
  });
  pins.delete(id);
  unreadable.delete(id);
  list();
}

/** The whole recording if it is at hand, and otherwise the pin's own excerpt. */
async function openingOf({ case: { origin, settings, excerptFrame }, excerpt }: Pin): Promise<Opening> {
  const sample = SAMPLES.find(({ id }) => id === origin.sample);
  if (sample) return sampleOpening(sample, origin.degradation, settings.frame);
  const isAtHand = origin.fingerprint !== undefined && origin.fingerprint === fingerprint();
  return isAtHand
    ? reopening(origin.choices, origin.degradation, settings.frame)
    : {
        source: { excerpt },
        frame: excerptFrame,
        excerpted: { first: settings.frame - excerptFrame, degradation: origin.degradation },
      };
}

async function show(engine: RemoteEngine, pin: Pin): Promise<void> {
  const { settings, look: view } = pin.case;
  if (await openView(engine, await openingOf(pin), { settings, view })) return;
  const notice = `This case was pinned with ${pin.case.names.model}, which is not in this browser. The default model is shown.`;
  useStore.setState({ notice });
}

export function returnToPin(id: string): Promise<void> {
  return load((engine) => show(engine, pinWith(id)));
}

export async function exportCase(id: string): Promise<void> {
  const { case: described, excerpt } = pinWith(id);
  const file = await client.inTurn((engine) => engine.caseFile({ case: described, excerpt }));
  save(file, [`frame${described.settings.frame}`], CASE_EXTENSION, described.names.recording);
}

/** Pins the cases, and shows the last. */
export async function takeCaseFiles(engine: RemoteEngine, files: SourceBlob[]): Promise<void> {
  for (const file of files) {
    const pin = await engine.openCaseFile(file);
    await listModels(engine);
    await show(engine, pin);
    await keep(pin);
  }
}
