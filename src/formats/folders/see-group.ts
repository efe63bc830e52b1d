import * as z from 'zod/mini';
import { groupBy } from '../../contract/group-by';
import { MAPPINGS } from '../../metrics/averages';
import { reading } from '../errors';
import { folderOf, nameOf, naturalOrder } from '../paths';
import type { Report } from '../report';
import { textOf } from '../source-file';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { type FrameList, pickFrames, timeInName } from './frame-list';

const registration = z.record(
  z.string(),
  z.object({ start_timestamp: z.coerce.number(), end_timestamp: z.coerce.number() }),
);
const exposures = z.record(
  z.string(),
  z.union([
    z.string(),
    z.pipe(
      z.object({ exposure_state: z.string() }),
      z.transform((entry) => entry.exposure_state),
    ),
  ]),
);
const promptManifest = z.object({
  records: z.array(z.object({ path: z.string(), original_mean_0_1: z.number() })),
});
const NORMAL = 'normal-light';

/** A frame of a reference recording. The final test set gives only its mean. */
interface ReferenceFrame {
  time: number;
  file?: Entry;
  mean?: number;
}

function readJson<T>(file: Entry | undefined, schema: z.ZodMiniType<T>): Promise<T | undefined> {
  if (!file) return Promise.resolve(undefined);
  return reading(file.path, async () => {
    const parsed = schema.safeParse(JSON.parse(await textOf(file)));
    if (!parsed.success)
      throw new Error(`it is not laid out as in SEE-600K. ${z.prettifyError(parsed.error)}`);
    return parsed.data;
  });
}

/** For `<group>/<recording>/frame_event`. */
function placeOf(folder: string): { group: string; recording: string } | undefined {
  const recordingFolder = folderOf(folder);
  return nameOf(folder) === 'frame_event'
    ? { group: folderOf(recordingFolder), recording: nameOf(recordingFolder) }
    : undefined;
}

function exposuresOf(drop: Drop, group: string): Promise<Record<string, string | undefined> | undefined> {
  return readJson(drop.named(group, /^exposure_state\.json$/), exposures);
}

/** How a SEE-600K recording was lit, if its group says. A faulty file is reported on opening. */
export async function seeExposure(
  drop: Drop,
  folder: string,
): Promise<{ state: string; isNormal: boolean } | undefined> {
  const place = placeOf(folder);
  const state = place && (await exposuresOf(drop, place.group).catch(() => undefined))?.[place.recording];
  return state === undefined ? undefined : { state, isNormal: state === NORMAL };
}

async function referenceRecordings(drop: Drop, group: string): Promise<Map<string, ReferenceFrame[]>> {
  const manifest = await readJson(drop.nearest(group, /^mean_prompt_manifest\.json$/), promptManifest);
  const ofGroup = (manifest?.records ?? []).filter(
    ({ path }) => group === '' || path.split('/').at(-4) === nameOf(group),
  );
  const states = (await exposuresOf(drop, group)) ?? {};
  const recordings = new Map<string, ReferenceFrame[]>();
  for (const [name, records] of groupBy(ofGroup, ({ path }) => path.split('/').at(-3) ?? '')) {
    if ((states[name] ?? NORMAL) !== NORMAL) continue;
    recordings.set(
      name,
      records.map(({ path, original_mean_0_1: mean }) => ({ time: timeInName(path) ?? 0, mean })),
    );
  }
  for (const [name, state] of Object.entries(states)) {
    const files = drop.files([group, name, 'frame_event'].filter(Boolean).join('/'), 'image');
    // Where the manifest lists a recording, its pictures only stand in for the withheld ones.
    if (state === NORMAL && files.length > 0 && !recordings.has(name))
      recordings.set(
        name,
        files.map((file) => ({ time: timeInName(file.path) ?? 0, file })),
      );
  }
  return recordings;
}

/** Pairs frames with a reference by position within each one's registered span, as SEE's loader does. */
export async function withSeeReferences(
  drop: Drop,
  folder: string,
  list: FrameList,
  report: Report,
): Promise<FrameList> {
  const place = placeOf(folder);
  const { times } = list;
  if (!place || !times) return list;
  const recordings = await referenceRecordings(drop, place.group);
  if (recordings.get(place.recording)?.[0].mean !== undefined) {
    report.note(`The pictures of ${place.recording} stand in for references that the test set withholds.`);
    return list;
  }
  const names = [...recordings.keys()].filter((name) => name !== place.recording).sort(naturalOrder);
  if (names.length === 0) return list;
  const spans = await readJson(drop.named(place.group, /^registrate_result\.json$/), registration);
  const registered = names.filter((name) => spans?.[name] && spans[place.recording]);
  if (registered.length === 0) {
    report.note(
      'No reference was paired: registrate_result.json is missing, or does not list these recordings.',
    );
    return list;
  }
  const options = { ...Object.fromEntries(registered.map((name) => [name, name])), '': 'None (all frames)' };
  const chosen = report.decide<string>({
    id: 'seeReference',
    label: 'Reference',
    options,
    inferred: registered[0],
  });
  if (!spans || chosen === '') return list;
  const isWithin = (time: number, name: string): boolean =>
    time >= spans[name].start_timestamp && time <= spans[name].end_timestamp;
  const references = (recordings.get(chosen) ?? [])
    .filter(({ time }) => isWithin(time, chosen))
    .sort((a, b) => a.time - b.time);
  const kept = [...times.keys()]
    .filter((index) => isWithin(times[index], place.recording))
    .slice(0, references.length);
  if (kept.length === 0) {
    report.note(`No reference was paired: no frames lie in the spans that registrate_result.json gives.`);
    return list;
  }
  const paired = references.slice(0, kept.length);
  const state = (await exposuresOf(drop, place.group))?.[place.recording];
  const mapping = MAPPINGS.find((each) => each.replace(/-normal$/, '-light') === state);
  const see = { group: nameOf(place.group), input: place.recording, reference: chosen, mapping };
  const picked = { ...pickFrames(list, kept), see };
  return paired[0].file
    ? { ...picked, references: paired.flatMap(({ file }) => file ?? []) }
    : { ...picked, prompts: paired.flatMap(({ mean }) => mean ?? []) };
}
