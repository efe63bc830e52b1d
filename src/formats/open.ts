import { isCancellation, type Task } from '../contract/task';
import { type Catalogue, catalogueFiles, catalogueParts, nothingToOpen } from './catalogue';
import { FileError } from './errors';
import { decideExposure } from './exposures';
import { type Entry, problemOf } from './folders/classify';
import type { Scene } from './folders/scenes';
import { isLonePictureWithLongStream, joinDrops } from './joining';
import { foldersAbove, listSome } from './paths';
import type { Recording } from './recording';
import { type Choices, QuestionError, Report } from './report';
import type { SourceBlob } from './source-file';
import type { FileTree } from './tree/tree';

const MOST_SCENES_OFFERED = 12;
const MOST_PROBLEMS_NOTED = 5;
/** Questions that show two drops not to fit, or leave it open. */
const ABOUT_FIT = ['pairing', 'stream', 'clocks', 'videoEvents'];

const BELONG = 'Do the new files belong with those that are open? Their times and names do not show it.';

export interface Dropped {
  files: SourceBlob[];
  choices: Choices;
  /** In place of the files, where they are many. */
  tree?: FileTree;
  /** What was open, which the files may complete. */
  earlier?: { files: SourceBlob[]; choices: Choices };
}

export interface Opened {
  recording: Recording;
  report: Report;
  /** Names the files that nothing reads or offers. */
  leftOut?: string;
  /** All of the drop's, listed as they are asked for. */
  scenes?: (task: Task) => AsyncIterable<Scene>;
  close(): void;
}

/** The value of the `scene` decision that opens it. */
export function sceneChoice({ label }: Scene): string {
  return `/${label}`;
}

async function openOneOf(
  { scenes, unlisted }: Catalogue,
  wanted: string,
  report: Report,
  task: Task,
): Promise<Recording> {
  if (scenes.length === 1 && unlisted.length === 0) return scenes[0].open(report, task);
  const listed = scenes.map((scene) => ({ value: sceneChoice(scene), label: scene.label }));
  const options = listed.concat(unlisted.map((folder) => ({ value: `/${folder}/`, label: `${folder}/…` })));
  const chosen = report.decide({
    id: 'scene',
    label: 'Scene',
    options: Object.fromEntries(options.map(({ value, label }) => [value, label])),
    inferred: (listed.find(({ value }) => `${value}/`.startsWith(wanted)) ?? listed[0]).value,
  });
  try {
    const scene = scenes[listed.findIndex(({ value }) => value === chosen)];
    if (!scene) throw new FileError(chosen.slice(1), 'it holds no frames, video or events');
    return await scene.open(report, task);
  } catch (error) {
    // One bad file must not put the rest of a data set out of reach.
    if (!(error instanceof FileError)) throw error;
    const others = options.filter(({ value }) => value !== chosen).slice(0, MOST_SCENES_OFFERED);
    throw new QuestionError({
      id: 'scene',
      text: `${error.message} Open another scene instead?`,
      options: others,
    });
  }
}

/** Unlike a README or a licence, which is only listed as left out. */
export function mayBeData({ role, path, reason, isEvents }: Entry): boolean {
  const hasDataName = reason !== undefined && /\.(npy|[ct]sv|gif|avif|heic|bin|gz)$/i.test(path);
  return Boolean(isEvents) || role === 'broken' || role === 'foreign' || hasDataName;
}

function noteProblems(unused: Entry[], report: Report): void {
  const problems = unused.filter(mayBeData);
  for (const entry of problems.slice(0, MOST_PROBLEMS_NOTED)) report.note(problemOf(entry).message);
  const rest = problems.slice(MOST_PROBLEMS_NOTED).map(({ path }) => path);
  if (rest.length > 0) report.note(`Also left out: ${listSome(rest)}.`);
}

async function openCatalogue(
  catalogue: Catalogue,
  report: Report,
  wanted: string,
  task: Task,
): Promise<Opened> {
  if (catalogue.scenes.length === 0) throw nothingToOpen(catalogue);
  const recording = decideExposure(await openOneOf(catalogue, wanted, report, task), report);
  const unused = catalogue.drop.unused();
  noteProblems(unused, report);
  return {
    recording,
    report,
    leftOut: listSome(unused.map(({ path }) => path).sort((a, b) => a.length - b.length)) || undefined,
    async *scenes() {
      yield* catalogue.scenes;
    },
    close: () => recording.close?.(),
  };
}

/** A folder of documents may come before the data, and a video may lie above it. */
function hasOwnScene({ scenes, unlisted }: Catalogue): boolean {
  const above = new Set(unlisted.flatMap(foldersAbove));
  return scenes.some(({ folder }) => !above.has(folder));
}

async function firstPart(tree: FileTree, wanted: string, task: Task): Promise<Catalogue> {
  let first: Catalogue | undefined;
  for await (const part of catalogueParts(tree, wanted.replace(/^\/|\/$/g, ''), task)) {
    if (wanted === '' ? hasOwnScene(part) : part.scenes.length > 0) return part;
    first ??= part;
  }
  return first ?? catalogueFiles([], task);
}

async function openTree(tree: FileTree, choices: Choices, task: Task): Promise<Opened> {
  const wanted = choices.scene ?? '';
  async function* scenes(listing: Task): AsyncIterable<Scene> {
    // The loose files above a part come with each.
    const seen = new Set<string>();
    for await (const part of catalogueParts(tree, '', listing)) {
      yield* part.scenes.filter(({ label }) => !seen.has(label));
      for (const { label } of part.scenes) seen.add(label);
    }
  }
  const catalogue = await firstPart(tree, wanted, task);
  return { ...(await openCatalogue(catalogue, new Report(choices), wanted, task)), scenes };
}

function decideJoining(report: Report, inferred: 'yes' | 'no' | { ask: string }): boolean {
  const options = { yes: 'Add them to what was open', no: 'Open them alone' };
  return report.decide({ id: 'joined', label: 'The new files', options, inferred }) === 'yes';
}

/** Undefined if the new files are to be opened alone. */
async function openJoined(joined: Catalogue, choices: Choices, task: Task): Promise<Opened | undefined> {
  const report = new Report(choices);
  if (!decideJoining(report, isLonePictureWithLongStream(joined) ? { ask: BELONG } : 'yes')) return undefined;
  try {
    return await openCatalogue(joined, report, '', task);
  } catch (error) {
    const question = error instanceof QuestionError && !choices.joined ? error.question : undefined;
    if (question?.id === 'scaling') return undefined;
    if (question && ABOUT_FIT.includes(question.id))
      decideJoining(new Report(), {
        ask: BELONG,
      });
    throw error;
  }
}

/** Turns whatever was dropped into one recording. The report says what was inferred on the way. */
export async function openDropped({ files, choices, tree, earlier }: Dropped, task: Task): Promise<Opened> {
  if (tree) return openTree(tree, choices, task);
  const catalogue = await catalogueFiles(files, task);
  const report = new Report(choices);
  // Files that no longer read have nothing to add.
  const before =
    earlier &&
    catalogue.scenes.length > 0 &&
    (await catalogueFiles(earlier.files, task).catch(unlessCancelled));
  const joined = before && (await joinDrops(before, catalogue, task));
  if (joined) {
    const { scene: _, joined: __, ...kept } = earlier.choices;
    const opened = await openJoined(joined, { ...kept, ...choices }, task);
    if (opened) return opened;
    if (!choices.joined)
      report.note('The events and the frames differ in shape, so the new files were opened alone.');
    decideJoining(report, 'no');
  }
  return openCatalogue(catalogue, report, '', task);
}

function unlessCancelled(error: unknown): undefined {
  if (isCancellation(error)) throw error;
  return undefined;
}

export function openFiles(files: SourceBlob[], choices: Choices, task: Task): Promise<Opened> {
  return openDropped({ files, choices }, task);
}
