/** Pictures that another program has restored, and the frames that they belong to. */
import { isPairedFolder } from '../folders/references';
import { folderOf, hasImageName, isLitter, listSome, nameOf, safeName, stemOfFrame } from '../paths';
import type { Recording } from '../recording';
import type { SourceFile } from '../source-file';
import { isPrediction, isSeeFolder, isSideView, seeFolderOf } from './see-names';

/** What pairing needs of a recording. */
export type Place = Pick<Recording, 'name' | 'path' | 'see'>;

/** "frame 7", "frame_0007.png" and "007.jpg" are one name. */
function keyOf(stem: string): string {
  return safeName(stem.toLowerCase()).replace(/^(?:frame[_-]?)?0*(\d+)$/, '$1');
}

/** "0007_out_x2" may be the result for "0007_out" or for "0007". */
function beginningsOf(stem: string): string[] {
  return [...stem.matchAll(/[_.-](?=\d*\p{L})/gu)].map(({ index }) => stem.slice(0, index));
}

function foldersOf(path: string): string[] {
  return path.split('/').map((name) => safeName(name.toLowerCase()));
}

function add(index: Map<string, SourceFile[]>, key: string, file: SourceFile): void {
  const files = index.get(key);
  if (files) files.push(file);
  else index.set(key, [file]);
}

export class ResultSet {
  readonly files: SourceFile[];
  private readonly byStem = new Map<string, SourceFile[]>();
  private readonly byBeginning = new Map<string, SourceFile[]>();
  /** For each folder, those of its names that not every folder has. They tell its scene. */
  private readonly sceneNames: Map<string, string[]>;
  private readonly allSceneNames: Set<string>;
  /** Folders whose pictures' names occur in no other. They serve a scene that has no folder of its own. */
  private readonly forAnyScene: Set<string>;

  constructor(
    readonly name: string,
    given: SourceFile[],
  ) {
    const pictures = given.filter(({ path }) => hasImageName(path) && !isLitter(path));
    const hasPredictions = pictures.some(({ path }) => isPrediction(path));
    this.files = pictures.filter(({ path }) => !(hasPredictions && isSideView(path)));
    if (this.files.length === 0) throw new Error(`${name} holds no pictures.`);
    for (const file of this.files) {
      const stem = stemOfFrame(nameOf(file.path));
      add(this.byStem, keyOf(stem), file);
      for (const beginning of beginningsOf(stem)) add(this.byBeginning, keyOf(beginning), file);
    }
    const folders = [...new Set(this.files.map(({ path }) => folderOf(path)))];
    const shared = folders
      .map(foldersOf)
      .reduce((common, names) => common.filter((each) => names.includes(each)));
    const isTelling = (name: string): boolean => isSeeFolder(name) || !shared.includes(name);
    this.sceneNames = new Map(folders.map((folder) => [folder, foldersOf(folder).filter(isTelling)]));
    this.allSceneNames = new Set([...this.sceneNames.values()].flat());
    const alike = this.foldersWithCommonNames();
    const isReserved = (name: string): boolean => isSeeFolder(name) || isPairedFolder(name);
    this.forAnyScene = new Set(
      folders.filter((folder) => !alike.has(folder) && !this.sceneNames.get(folder)?.some(isReserved)),
    );
  }

  private withKey(key: string): SourceFile[] {
    return [this.byStem, this.byBeginning].flatMap((index) => index.get(key) ?? []);
  }

  private foldersWithCommonNames(): Set<string> {
    const found = new Set<string>();
    for (const key of new Set([...this.byStem.keys(), ...this.byBeginning.keys()])) {
      const folders = new Set(this.withKey(key).map(({ path }) => folderOf(path)));
      if (folders.size > 1) for (const folder of folders) found.add(folder);
    }
    return found;
  }

  /** The pictures with a frame's name, in any folder and with any suffix. */
  namedLike(name: string): SourceFile[] {
    return this.withKey(keyOf(stemOfFrame(name)));
  }

  /** The other pictures of these names whose folders tell as much of the scene. low/ or gt/ tells nothing. */
  alternativesTo(chosen: SourceFile, place: Place, names: string[]): SourceFile[] {
    const scene = namesOfScene(place);
    const toldBy = ({ path }: SourceFile): number =>
      foldersOf(folderOf(path)).filter((name) => scene.has(name) && !isPairedFolder(name)).length;
    const named = new Set(names.flatMap((name) => this.namedLike(name)));
    return [...named].filter((file) => file !== chosen && toldBy(file) >= toldBy(chosen));
  }

  /** `names` are the frame's and its reference's. It throws if several pictures fit. */
  find(place: Place, names: string[]): SourceFile | undefined {
    const scene = namesOfScene(place);
    const hasFolder = [...scene].some((name) => this.allSceneNames.has(name));
    const depthOf = ({ path }: SourceFile): number => {
      const own = this.sceneNames.get(folderOf(path)) ?? [];
      if (own.every((name) => scene.has(name))) return own.length;
      return !hasFolder && this.forAnyScene.has(folderOf(path)) ? 0 : -1;
    };
    for (const index of [this.byStem, this.byBeginning]) {
      for (const name of names) {
        const named = index.get(keyOf(stemOfFrame(name))) ?? [];
        const deepest = named.reduce((most, file) => Math.max(most, depthOf(file)), 0);
        const found = named.filter((file) => depthOf(file) === deepest);
        if (found.length > 1)
          throw new Error(
            `${this.name} has several pictures for ${name}: ${listSome(found.map(({ path }) => path))}.`,
          );
        if (found.length > 0) return found[0];
      }
    }
    return undefined;
  }
}

function namesOfScene({ name, path = name, see }: Place): Set<string> {
  return new Set(foldersOf(see ? `${path}/${seeFolderOf(see)}` : path));
}

/** Whether the folder that holds the file is called after the recording. */
export function isInFolderOf(place: Place, { path }: SourceFile): boolean {
  return namesOfScene(place).has(foldersOf(folderOf(path)).at(-1) ?? '');
}

export function namesOfFrame({ frames, reference }: Recording, frame: number): string[] {
  return [frames.name(frame), ...(reference ? [reference.name(frame)] : [])];
}
