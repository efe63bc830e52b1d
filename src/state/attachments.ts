/** Folders of results and the weights of LPIPS. They last for this visit, so the page keeps them for a new engine. */
import { proxy } from 'comlink';
import { counted } from '../contract/counts';
import type { Attached, Attachment, SourceBlob } from '../contract/messages';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { listSome } from '../formats/paths';
import type { RemoteEngine } from './engine-worker';
import { listModels } from './models';
import { announce, openRecording, whileSame } from './notices';
import { load } from './opening';
import { modelNamed, updateSettings, useStore } from './store';

const results = new Map<string, Attachment>();
const weights: SourceBlob[] = [];

function send(engine: RemoteEngine, { tree, ...attachment }: Attachment): Promise<Attached> {
  return engine.attach(attachment, tree && proxy(tree));
}

export async function attachAgain(engine: RemoteEngine): Promise<void> {
  if (weights.length + results.size === 0) return;
  if (weights.length > 0) await send(engine, { files: weights, as: 'weights' });
  for (const attachment of results.values()) await send(engine, attachment);
  await listModels(engine);
}

/** Without a word on screen. */
export async function attach(engine: RemoteEngine, attachment: Attachment): Promise<Attached> {
  const attached = await send(engine, attachment);
  weights.push(...attached.weights.map((index) => attachment.files[index]));
  for (const { id, name } of attached.results)
    results.set(id, { ...attachment, as: 'results', folder: attached.results.length > 1 ? name : undefined });
  if (attached.results.length + attached.weights.length > 0) await listModels(engine);
  return attached;
}

function describeResults({ name, pictures, lacks }: Attached['results'][number]): string {
  const missing = `, but none for ${counted(lacks.length, 'frame')} of this recording: ${listSome(lacks, 3)}`;
  return `${name} is now a method beside the models. It has ${counted(pictures, 'picture')}${lacks.length > 0 ? missing : ''}.`;
}

/** Gives the files that were neither results nor weights. */
export async function takeAttachments(engine: RemoteEngine, attachment: Attachment): Promise<SourceBlob[]> {
  const attached = await attach(engine, attachment);
  const { input, engine: summary } = useStore.getState();
  if (attached.results.length > 0) {
    const shown = attached.results.findLast(({ lacks }) => input && !lacks.includes(input.name));
    if (shown) updateSettings({ model: shown.id, recipe: {} });
    announce(attached.results.map(describeResults).join(' '), whileSame(openRecording));
    return [];
  }
  if (attached.weights.length > 0) {
    const names = listSome(attached.weights.map((index) => attachment.files[index].path));
    announce(
      `LPIPS has taken ${names}. Lab → Score offers it, and names any file that it still needs.`,
      ({ engine: now }) => now === summary,
    );
  }
  return attachment.files.filter((_, index) => !attached.weights.includes(index));
}

/** For files that the user says are results, whatever they look like. */
export function addResults(files: SourceBlob[]): Promise<void> {
  return load(async (engine) => {
    await takeAttachments(engine, { files, as: 'results' });
  });
}

/** Gives the files, which stay where they are. */
export async function removeResults(id: string): Promise<Attachment | undefined> {
  const attachment = results.get(id);
  await load(async (engine) => {
    if (modelNamed(useStore.getState(), id)) await engine.removeResults(id);
    results.delete(id);
    if (useStore.getState().settings.model === id) updateSettings({ model: DEFAULT_SETTINGS.model });
    await listModels(engine);
  });
  return attachment;
}
