import { CASE_EXTENSION, type Case, LONGEST_NOTE, type Pin } from '../../contract/case';
import type { SourceBlob } from '../../contract/messages';
import { stemOfFrame } from '../../formats/paths';
import { attach } from '../attachments';
import type { RemoteEngine } from '../engine-worker';
import { listModels } from '../models';
import { announce, chosenModel, openRecording, whileSame } from '../notices';
import { currentChoices, fingerprint, loadInstead, type Opening, openView, reopening } from '../opening';
import { isAtHand, sampleOpening } from '../sample-opening';
import { sampleNamed } from '../samples';
import { client, renderer } from '../services';
import { degradationOfInput, frameNumber, logged, modelNamed, selectedModel, useStore } from '../store';
import { editNewNote, findPin, keepPin, loadPins, pinWith } from './pin-store';
import { save } from './saving';
import { keepingScores } from './scoring';

function pinWithNote(note: string): Promise<void> {
  return renderer.whenCurrent(async (engine, state) => {
    const { settings, view, recording, input, output, sample } = state;
    if (!recording?.frames || !input) throw new Error('A pin needs a frame.');
    // Every copy of the app has the simulated samples.
    const { excerpt, excerptFrame } =
      sample?.file && !output?.file
        ? { excerpt: new Blob(), excerptFrame: 0 }
        : await engine.excerpt(settings);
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
    const saved = { kind: 'png', picture: 'output', description: { file: output?.file } } as const;
    await keepPin({
      case: described,
      excerpt,
      ...(output?.file && { result: await engine.exportFile(settings, saved) }),
    });
  });
}

/** With the note that was typed for it. Asking again while it is being made adds nothing. */
export async function pinCase(): Promise<void> {
  const { isPinning, newNote } = useStore.getState();
  if (isPinning) return;
  useStore.setState({ isPinning: true, error: undefined });
  await pinWithNote(newNote).finally(() => useStore.setState({ isPinning: false }));
  if (useStore.getState().newNote === newNote) editNewNote('');
}

/** The whole recording if it is at hand, and otherwise the pin's own excerpt. */
async function openingOf(
  { case: { id, origin, settings, excerptFrame }, excerpt }: Pin,
  signal: AbortSignal,
): Promise<Opening> {
  const sample = sampleNamed(origin.sample);
  if (sample && (await isAtHand(sample)))
    return sampleOpening(sample, origin.degradation, settings.frame, signal);
  const isOpen = origin.fingerprint !== undefined && origin.fingerprint === fingerprint();
  return isOpen
    ? reopening(origin.choices, origin.degradation, settings.frame)
    : {
        source: { excerpt },
        frame: excerptFrame,
        excerpted: { pin: id, first: settings.frame - excerptFrame, degradation: origin.degradation },
      };
}

/** Results that are no longer at hand come from the pin's own picture. */
async function methodOf(
  engine: RemoteEngine,
  { case: { settings, names }, result }: Pin,
  { excerpted }: Opening,
): Promise<string> {
  if (!result || (!excerpted && modelNamed(useStore.getState(), settings.model))) return settings.model;
  const path = `${names.model.replace(/( \(pinned\))?$/, ' (pinned)')}/${stemOfFrame(names.frame)}.png`;
  return (await attach(engine, { files: [{ path, blob: result }], as: 'results' })).results[0].id;
}

export async function showPin(engine: RemoteEngine, pin: Pin, signal: AbortSignal): Promise<void> {
  const { look: view, names } = pin.case;
  const opening = await openingOf(pin, signal);
  const settings = { ...pin.case.settings, model: await methodOf(engine, pin, opening) };
  if (await keepingScores(() => openView(engine, opening, { settings, view }, signal))) return;
  announce(
    `This case was pinned with ${names.model}, which is not in this browser. The default model is shown.`,
    whileSame(openRecording, chosenModel),
  );
}

export function returnToPin(id: string): Promise<void> {
  return loadInstead((engine, signal) => showPin(engine, pinWith(id), signal));
}

export async function exportCase(id: string): Promise<void> {
  const { case: described, excerpt, result } = pinWith(id);
  const file = await client.inTurn((engine) => engine.caseFile({ case: described, excerpt, result }));
  save(file, [`frame${described.settings.frame}`], CASE_EXTENSION, described.names.recording);
}

/** Pins the cases, and shows the last. */
export async function takeCaseFiles(
  engine: RemoteEngine,
  files: SourceBlob[],
  signal: AbortSignal,
): Promise<void> {
  // Another tab may have pinned one of them, and written a note.
  logged(loadPins());
  for (const file of files) {
    signal.throwIfAborted();
    const pin = await engine.openCaseFile(file);
    await listModels(engine);
    await showPin(engine, pin, signal);
    await keepPin(pin);
    const { id, note } = pin.case;
    const kept = findPin(id)?.case.note;
    if (note && kept !== note)
      announce(
        `This case was pinned here already, and keeps its note. The file’s note is: ${note}`,
        ({ pins }) => pins.some((each) => each.id === id && each.note === kept),
      );
  }
}
