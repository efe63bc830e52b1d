import { latin1 } from '../bytes/text';
import { readBytes } from '../source-file';

const LARGEST_HEADER = 2 ** 21;

/**
 * The lines that start with `marker`, before binary data. A data byte can equal the marker, so the
 * closing line is preferred, and without one a line has to be text.
 */
export async function readTextHeader(blob: Blob, marker: string, closingLine: RegExp): Promise<string> {
  const head = latin1(await readBytes(blob, 0, LARGEST_HEADER));
  const line = new RegExp(`${marker}(?:[\\t\\r -~]*|[\\t\\r -~]{8}[\\t\\r -~\\x80-\\xff]*)(?:\\n|$)`, 'y');
  let end = 0;
  for (let match = line.exec(head); match; match = line.exec(head)) {
    end = line.lastIndex;
    if (closingLine.test(match[0])) break;
  }
  return head.slice(0, end);
}
