/** The models and folders of results that the options name. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UNWATCHED } from '../contract/task';
import type { Engine } from '../engine/engine';
import { hasImageName, hasZipName } from '../formats/paths';
import type { Choices } from '../formats/report';
import { readResults } from '../formats/results/reading';
import { ResultSet } from '../formats/results/result-set';
import { filledForm } from '../models/import/form';
import { GRAPH_NAME } from '../models/import/names';
import { UsageError } from './exit';
import { identityOf, listFiles } from './files';
import { say } from './terminal';

/** `identity` changes when the method's pictures would. */
export interface Added {
  id: string;
  identity: unknown;
}

/** A bare graph comes with the files of weights that lie beside it under its name. */
function pathsOfModel(path: string): string[] {
  const beside = GRAPH_NAME.test(path)
    ? [`${path}.data`, `${path}_data`].filter((each) => existsSync(each))
    : [];
  return [path, ...beside];
}

export async function addModel({ library }: Engine, given: string, form: Choices): Promise<Added> {
  const builtIn = library.list().models.filter(({ group }) => group !== 'user' && group !== 'results');
  // A graph's address holds a hash of its content.
  const own = builtIn.find(({ id }) => id === given);
  if (own) return { id: given, identity: [library.get(given).manifest, own.downloads] };
  if (!existsSync(given))
    throw new UsageError(
      `There is no model or file "${given}". Built in are ${builtIn.map(({ id }) => id).join(', ')}.`,
    );
  const listed = listFiles(pathsOfModel(given)).filter(({ path }) => !hasImageName(path));
  const files = listed.map(({ path, blob }) => ({ path, blob: new Blob([readFileSync(blob.path)]) }));
  let result = await library.add(files, undefined, UNWATCHED);
  if ('draft' in result) {
    const filled = filledForm(result.draft, form);
    const { rule, window, match, output } = filled;
    say(
      `Note: ${given} has no model.json, so it runs with ${JSON.stringify({ rule, window, match, output })}. --form changes that.`,
    );
    result = await library.add(files, filled, UNWATCHED);
  }
  if (!('added' in result) || result.added === undefined)
    throw new UsageError(`${given} holds no ONNX graph or checkpoint.`);
  return { id: result.added, identity: [identityOf(listed), form] };
}

/** Folders of one name, such as a/out and b/out, are called by their paths. */
export async function addResults({ library }: Engine, paths: string[]): Promise<Added[]> {
  const nameOf = (path: string): string => basename(resolve(path)).replace(/\.zip$/i, '');
  const added: Added[] = [];
  for (const path of new Set(paths)) {
    const files = listFiles([path]);
    if (!statSync(path).isDirectory() && !hasZipName(path))
      throw new UsageError(`--results takes a folder or a zip, and ${path} is neither.`);
    const isShared = paths.some((other) => other !== path && nameOf(other) === nameOf(path));
    const results = new ResultSet(
      isShared ? path : nameOf(path),
      (await readResults({ files }, UNWATCHED)).files,
    );
    added.push({ id: library.addResults(results), identity: [results.name, identityOf(files)] });
  }
  return added;
}
