/** The scores so far, a line a frame, in a file for each shard. */
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ScoreRow } from '../contract/jobs';
import type { Shard } from './options';

/** A line that a crash has cut short counts as not written. */
function rowsOfLine(line: string): ScoreRow[][] {
  try {
    return [JSON.parse(line) as ScoreRow[]];
  } catch {
    return [];
  }
}

const keyOf = (take: string, frame: number): string => `${frame} ${take}`;

export class Journal {
  private readonly frames = new Map<string, ScoreRow[]>();
  private readonly file?: string;

  /** Runs of another `identity` may share the folder, and are not read. Without a folder, nothing is kept. */
  constructor(out: string | undefined, identity: string, shard?: Shard) {
    if (out === undefined) return;
    const folder = join(out, 'journal');
    this.file = join(folder, `${identity}${shard ? `-${shard.index}-of-${shard.count}` : ''}.jsonl`);
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder).filter((each) => each.startsWith(identity)))
      for (const rows of readFileSync(join(folder, name), 'utf8').split('\n').flatMap(rowsOfLine))
        this.frames.set(keyOf(rows[0].take, rows[0].frame), rows);
    if (existsSync(this.file)) appendFileSync(this.file, '\n');
  }

  rowsOf(take: string, frame: number): ScoreRow[] | undefined {
    return this.frames.get(keyOf(take, frame));
  }

  /** One frame's rows. They are kept as they would be read back. */
  add(rows: ScoreRow[]): void {
    const line = JSON.stringify(rows);
    this.frames.set(keyOf(rows[0].take, rows[0].frame), rowsOfLine(line)[0]);
    if (this.file) appendFileSync(this.file, `${line}\n`);
  }
}
