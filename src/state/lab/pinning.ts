import { CASE_EXTENSION, type Case, caseSchema, LONGEST_NOTE, type Pin } from '../../contract/case';
import type { SourceBlob } from '../../contract/messages';

import { messageOf } from '../../contract/task';
import { engine, inTurn } from '../engine-client';
import { showModels } from '../model-list';
import {
  currentChoices,
  fingerprint,
  load,
  type Opening,
  openView,
  reopening,
  sampleOpening,
} from '../opening';
import { whenCurrent } from '../renderer';
import { SAMPLES } from '../samples';
import { degradationOfInput, frameNumber, reported, selectedModel, useStore } from '../store';
import { withPins } from './pin-store';
import { save } from './saving';

/** The store holds what the pins say, and this their excerpts too. */
const pins = new Map<string, Pin & { unsaved?: string }>();

function list(): void {
  const cases = [...pins.values()].map((pin) => ({ ...pin.case, unsaved: pin.unsaved }));
  useStore.setState({ pins: cases.sort((a, b) => a.pinnedAt - b.pinnedAt) });
}

/** A pin that the browser cannot store is still good until the page closes. */
async function keep({ case: described, excerpt }: Pin): Promise<void> {
  const pin = { case: described, excerpt };
  const unsaved = await withPins((database) => database.put('pins', pin)).then(() => undefined, messageOf);
  pins.set(described.id, { ...pin, unsaved });
  list();
}

/** A record that this version cannot read is left as it is. */
export async function loadPins(): Promise<void> {
  for (const record of await withPins((database) => database.getAll('pins')).catch(() => [])) {
    const parsed = caseSchema.safeParse(record.case);
    if (parsed.success) pins.set(parsed.data.id, { case: parsed.data, excerpt: record.excerpt });
  }
  list();
}

function pinWith(id: string): Pin {
  const pin = pins.get(id);
  if (!pin) throw new Error('That pin is gone.');
  return pin;
}

export function pinCase(note: string): Promise<void> {
  return whenCurrent(async () => {
    const state = useStore.getState();
    const { settings, look, recording, moment, sample } = state;
    if (!recording?.frames || !moment) throw new Error('A pin needs a frame.');
    const { excerpt, excerptFrame } = await engine.keeping.excerpt(settings);
    const described: Case = {
      formatVersion: 1,
      id: crypto.getRandomValues(new Uint32Array(2)).join('-'),
      pinnedAt: Date.now(),
      note: note.slice(0, LONGEST_NOTE),
      names: {
        recording: sample?.name ?? recording.name,
        frame: moment.name,
        model: selectedModel(state)?.name ?? '',
      },
      settings: { ...settings, frame: frameNumber(state) },
      look,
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

export function editNote(id: string, note: string): Promise<void> {
  const pin = pinWith(id);
  return keep({ ...pin, case: { ...pin.case, note: note.slice(0, LONGEST_NOTE) } });
}

export function removePin(id: string): Promise<void> {
  return reported(async () => {
    await withPins((database) => database.delete('pins', id)).catch((error: unknown) => {
      if (pins.get(id)?.unsaved === undefined) throw error;
    });
    pins.delete(id);
    list();
  });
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

/** Call within a turn. */
async function show(pin: Pin): Promise<void> {
  if (await openView(await openingOf(pin), pin.case)) return;
  const notice = `This case was pinned with ${pin.case.names.model}, which is not in this browser. The default model is shown.`;
  useStore.setState({ notice });
}

export function returnToPin(id: string): Promise<void> {
  return load(() => show(pinWith(id)));
}

export function exportCase(id: string): Promise<void> {
  return reported(async () => {
    const { case: described, excerpt } = pinWith(id);
    const file = await inTurn(() => engine.keeping.caseFile({ case: described, excerpt }));
    save(file, [`frame${described.settings.frame}`], CASE_EXTENSION, described.names.recording);
  });
}

/** Pins the cases, and shows the last. Call within a turn. */
export async function takeCaseFiles(files: SourceBlob[]): Promise<void> {
  for (const file of files) {
    const { pin, models } = await engine.keeping.openCaseFile(file);
    await showModels(models);
    await show(pin);
    await keep(pin);
  }
}
