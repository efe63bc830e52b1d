import { safeName } from '../../formats/paths';
import { Archive } from '../../formats/zip/writer';

/** Any stored record as a zip, whatever its shape: record.json, and each Blob in it as a file. */
export async function zipRecord(record: unknown): Promise<Blob> {
  const archive = new Archive();
  const blobs = new Map<string, Blob>();
  const withNames = (key: string, value: unknown): unknown => {
    if (!(value instanceof Blob)) return value;
    const name = blobs.has(safeName(key)) ? `${blobs.size}-${safeName(key)}` : safeName(key);
    blobs.set(name, value);
    return name;
  };
  await archive.add('record.json', JSON.stringify(record, withNames, 2));
  for (const [name, blob] of blobs) await archive.add(name, blob);
  return archive.finish();
}
