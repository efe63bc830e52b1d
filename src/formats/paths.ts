export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** The folders that hold this one, from the nearest to the top of the drop. */
export function foldersAbove(folder: string): string[] {
  return folder === '' ? [] : [folderOf(folder), ...foldersAbove(folderOf(folder))];
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join('/');
}

/** In lower case, for comparing names. */
export function stemOf(path: string): string {
  return nameOf(path)
    .replace(/\.[^.]*$/, '')
    .toLowerCase();
}

/** In its own case. The ".5" of a time in seconds is no extension. */
export function stemOfFrame(name: string): string {
  return name.replace(/\.[a-z]\w{1,4}$/i, '');
}

export function extensionOf(path: string): string {
  return /\.([^./]*)$/.exec(path)?.[1].toLowerCase() ?? '';
}

const collator = new Intl.Collator('en', { numeric: true });
const DECIMAL = /(^|\/)\d+\.\d+\.[^./]*$/;

/** 2 before 10, and 0.25 before 0.5 where frames are named by their time in seconds. */
export function naturalOrder(a: string, b: string): number {
  const areTimes = DECIMAL.test(a) && DECIMAL.test(b) && folderOf(a) === folderOf(b);
  return (areTimes && Number(stemOf(a)) - Number(stemOf(b))) || collator.compare(a, b);
}

export function hasImageName(path: string): boolean {
  return /\.(png|jpe?g|webp|tiff?|bmp)$/i.test(path);
}

export function hasZipName(path: string): boolean {
  return extensionOf(path) === 'zip';
}

export function isLitter(path: string): boolean {
  return /(^|\/)(__MACOSX\/|\.(?!\.?\/)|(thumbs\.db|desktop\.ini)$)/i.test(path);
}

/** "a, b, c and 4 more". */
export function listSome(names: readonly string[], most = 6): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** Any text, as part of a file name on any system. */
export function safeName(text: string): string {
  return (
    text
      .replace(/[^\p{L}\p{N}_.-]+/gu, '_')
      .replace(/^[_.-]+|[_.]+$/g, '')
      .slice(0, 80) || 'unnamed'
  );
}
