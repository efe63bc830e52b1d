import type { Burst, Source } from '../contract/messages';
import type { Task } from '../contract/task';
import { type Opened, openFiles } from '../formats/open';
import type { Recording } from '../formats/recording';
import { Report } from '../formats/report';

function burstRecording({ frames, times }: Burst): Recording {
  return {
    name: 'Webcam',
    format: 'Camera frames',
    isSequence: true,
    times,
    frames: { count: frames.length, name: () => 'webcam', read: (index) => Promise.resolve(frames[index]) },
  };
}

export async function openSource(source: Source, task: Task): Promise<Opened> {
  if ('files' in source) return openFiles(source.files, source.choices, task);
  const recording =
    'burst' in source
      ? burstRecording(source.burst)
      : await (await import('../formats/excerpt/reader')).openExcerpt(source.excerpt);
  return { recording, report: new Report(), close: () => undefined };
}
