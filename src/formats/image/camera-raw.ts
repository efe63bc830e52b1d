export const CAMERA_RAW = 'it is a camera raw file. Develop it to PNG or TIFF';

/** Most are TIFF files that begin with a thumbnail, so their first bytes do not tell. */
export function hasCameraRawName(path: string): boolean {
  return /\.(dng|nef|nrw|arw|sr[2fw]|cr[23w]|orf|rw[2l]|raf|pef|3fr|fff|iiq|erf|[dk]cr|kdc|mef|mos|x3f)$/i.test(
    path,
  );
}
