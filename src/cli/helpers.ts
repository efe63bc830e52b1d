/** A long run is shared among processes, since one thread each is far faster than many threads on one frame. */
import { fork } from 'node:child_process';
import type { ListedFile } from './files';
import type { RunOptions } from './options';
import { type HelperReport, Progress } from './terminal';

/** Each takes about 400 MB, and a second to start. */
const [MOST_HELPERS, FEWEST_FILES] = [8, 100];

export function helperCount(files: ListedFile[], { shard, threads, runtime }: RunOptions): number {
  const isWorthIt = !shard && runtime !== 'cuda' && threads > 1 && files.length >= FEWEST_FILES;
  return isWorthIt ? Math.min(threads, MOST_HELPERS) : 0;
}

/**
 * Runs this command's shards, and gives the number of pictures that they wrote. The caller then resumes, which
 * merges their work, redoes what they failed at, and says why.
 */
export async function runHelpers(
  count: number,
  label: string,
  options: RunOptions,
  out: string,
): Promise<number> {
  const [script, command, ...given] = process.argv.slice(1);
  const cut = given.includes('--') ? given.indexOf('--') : given.length;
  const progress = new Progress(label);
  const reports = Array.from({ length: count }, () => ({ fraction: 0, written: 0 }));
  const sum = (name: 'fraction' | 'written'): number =>
    reports.reduce((total, report) => total + report[name], 0);
  const helpers = reports.map((report, index) => {
    const own = [
      '--out',
      out,
      '--shard',
      `${index + 1}/${count}`,
      '--threads',
      `${Math.floor(options.threads / count)}`,
    ];
    const helper = fork(script, [command, ...given.toSpliced(cut, 0, ...own)], {
      stdio: 'ignore',
      // Otherwise V8 is marking the heap nearly all the time, set off by each frame's large arrays.
      execArgv: ['--single-threaded-gc', '--no-incremental-marking'],
    });
    helper.on('message', (message: HelperReport) => {
      Object.assign(report, message);
      progress.follow({ fraction: sum('fraction') / count, note: message.note });
    });
    return new Promise((resolve) => helper.on('close', resolve).on('error', resolve));
  });
  await Promise.all(helpers);
  return sum('written');
}
