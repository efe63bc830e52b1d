/** A case file is a zip of case.json, the excerpt and, if the model or result is the user's own, that. */
import * as z from 'zod/mini';
import { caseSchema, type Pin } from '../../contract/case';
import { parseStored } from '../../contract/parse';
import { reading } from '../../formats/errors';
import { type SourceBlob, textOf } from '../../formats/source-file';
import { memberFinder } from '../../formats/zip/members';
import { Archive } from '../../formats/zip/writer';
import type { StoredModel } from '../../models/stored-model';

const common = { formatVersion: z.literal(1), id: z.string().check(z.minLength(1)), addedAt: z.number() };
/** A stored model, less its Blobs. Those are the members model/0, model/1 and so on. */
const packedModel = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.literal('graphs'), manifest: z.unknown(), files: z.array(z.string()) }),
  z.object({
    ...common,
    kind: z.literal('checkpoint'),
    architecture: z.string(),
    fileName: z.string(),
    repeat: z.optional(z.int().check(z.gte(1))),
    byteRanges: z.record(z.string(), z.tuple([z.int(), z.int()])),
  }),
]);

export async function writeCaseFile(pin: Pin, model: StoredModel | undefined): Promise<Blob> {
  const archive = new Archive();
  await archive.add('case.json', JSON.stringify(pin.case, undefined, 2));
  await archive.add('excerpt.zip', pin.excerpt);
  if (pin.result) await archive.add('result.png', pin.result);
  if (model) {
    const isGraphs = model.kind === 'graphs';
    await archive.add(
      'model.json',
      JSON.stringify(
        isGraphs ? { ...model, files: Object.keys(model.files) } : { ...model, weights: undefined },
      ),
    );
    const blobs = isGraphs ? Object.values(model.files) : [model.weights];
    for (const [index, blob] of blobs.entries()) await archive.add(`model/${index}`, blob);
  }
  return archive.finish();
}

export function readCaseFile({ path, blob }: SourceBlob): Promise<{ pin: Pin; model?: StoredModel }> {
  return reading(path, async () => {
    const members = await memberFinder(blob);
    const json = async <T>(name: string, schema: z.ZodMiniType<T>): Promise<T> =>
      parseStored(schema, JSON.parse(await textOf(members.require(name))), name);
    // Copied, so that the pin outlives the dropped file.
    const copyOf = async (name: string): Promise<Blob> =>
      new Blob([await (await members.require(name).open()).arrayBuffer()]);
    const pin: Pin = { case: await json('case.json', caseSchema), excerpt: await copyOf('excerpt.zip') };
    if (members.find('result.png')) pin.result = await copyOf('result.png');
    if (!members.find('model.json')) return { pin };
    const packed = await json('model.json', packedModel);
    if (packed.kind === 'checkpoint') return { pin, model: { ...packed, weights: await copyOf('model/0') } };
    const files = await Promise.all(
      packed.files.map(async (name, index) => [name, await copyOf(`model/${index}`)] as const),
    );
    return { pin, model: { ...packed, manifest: packed.manifest, files: Object.fromEntries(files) } };
  });
}
