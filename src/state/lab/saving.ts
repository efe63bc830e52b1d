import type { Unreadable } from '../../contract/records';
import { safeName } from '../../formats/paths';
import { client } from '../services';
import { dismissError, useStore } from '../store';

/** A large download may still be reading its Blob long after the click. */
const KEEP_URL_MS = 60_000;

/** The name is the recording's, then the parts. */
export function save(
  blob: Blob,
  parts: (string | number | undefined)[],
  extension: string,
  recording = useStore.getState().recording?.name,
): void {
  const stem = [recording?.replace(/\.\w{2,6}$/, ''), ...parts]
    .filter((part) => part !== undefined)
    .map((part) => safeName(String(part)));
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(blob),
    download: stem.join('-') + extension,
  });
  link.click();
  // That of an earlier attempt.
  dismissError();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

export async function saveUnreadable({ id, record }: Unreadable): Promise<void> {
  save(await client.inTurn((engine) => engine.zipRecord(record)), [id], '.zip', 'unreadable');
}
