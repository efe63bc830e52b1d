/** A tensor as rows of columns of runs, each run being `length` values that stay together. */
export interface Blocks {
  rows: number;
  columns: number;
  length: number;
}

/** Swaps the rows and the columns. */
export function transpose(from: Float32Array, { rows, columns, length }: Blocks): Float32Array<ArrayBuffer> {
  const to = new Float32Array(from.length);
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const start = (column * rows + row) * length;
      for (let along = 0; along < length; along++) to[start + along] = from[i++];
    }
  }
  return to;
}
