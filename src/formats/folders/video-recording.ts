import type { Task } from '../../contract/task';
import { folderOf, listSome, stemOf } from '../paths';
import type { Recording } from '../recording';
import type { Report } from '../report';
import { openVideo } from '../video/reader';
import { attachEvents } from './attach-events';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { seriesOf } from './name-matching';
import { decidePairing } from './pairing';
import { askAboutUnread, assertNoEventsUnread } from './unread-events';
import { isNamedLikeEvents, sequenceKey } from './vocabulary';

const MOST_STREAMS_OFFERED = 12;

/** The files of the video's name, or the one file beside the one video. Any others are offered. */
function decideEvents(drop: Drop, video: Entry, near: Entry[], report: Report): Entry[] {
  const keyOf = ({ path }: Entry): string => sequenceKey(stemOf(path).replace(/video/g, ''));
  const videos = drop.entries.filter(({ role }) => role === 'video');
  const named = near.filter(({ path }) => stemOf(path) === stemOf(video.path));
  if (named.length > 0) return named;
  const isBeside = near.length === 1 && folderOf(near[0].path) === folderOf(video.path);
  if (isBeside && drop.files(folderOf(video.path), 'video').length === 1) return near;
  const others = new Set(videos.map(keyOf));
  const own = near.filter((file) => keyOf(file) === keyOf(video));
  const free = own.length > 0 ? own : near.filter((file) => keyOf(file) === '' || !others.has(keyOf(file)));
  const streams = new Map(
    seriesOf(free)
      .slice(0, MOST_STREAMS_OFFERED)
      .map((files) => [files[0].path, files]),
  );
  if (streams.size === 0) return [];
  const paths = [...streams.keys()];
  const isSure =
    streams.size === 1 &&
    isNamedLikeEvents(paths[0]) &&
    (videos.length === 1 || (own.length === 1 && keyOf(video) !== ''));
  const chosen = report.decide<string>({
    id: 'videoEvents',
    label: 'Events from',
    options: { ...Object.fromEntries(paths.map((path) => [path, path])), '/': 'None of these' },
    inferred: isSure
      ? paths[0]
      : { ask: `The events for ${video.path} could be ${listSome(paths)}. Which are they?` },
  });
  return streams.get(chosen) ?? [];
}

/** `near` are the event files that lie around the video. */
export async function openVideoScene(
  drop: Drop,
  video: Entry,
  near: Entry[],
  report: Report,
  task: Task,
): Promise<Recording> {
  if (near.length === 0) assertNoEventsUnread(drop, folderOf(video.path), true);
  const files = decideEvents(drop, video, near, report);
  if (files.length === 0) askAboutUnread(drop, folderOf(video.path), report);
  const pairing = files.length > 0 ? decidePairing({ paths: [], isTimed: true }, files, report) : undefined;
  const recording = await openVideo(video, report, task);
  return pairing ? attachEvents(recording, pairing, report, task) : recording;
}
