/** A whole large photo's planes are needed once, and would stay beside all its tiles. */
const MOST_BYTES_KEPT = 2 ** 27;

/** Keeps the memory that was last given back. Fresh memory costs more to touch than to fill. */
export class SpareMemory {
  private buffer?: ArrayBuffer;

  /** The cells may hold anything. */
  take(cells: number): Float32Array<ArrayBuffer> {
    const { buffer } = this;
    this.buffer = undefined;
    return buffer && buffer.byteLength >= 4 * cells
      ? new Float32Array(buffer, 0, cells)
      : new Float32Array(cells);
  }

  giveBack({ buffer }: Float32Array<ArrayBuffer>): void {
    if (buffer.byteLength <= MOST_BYTES_KEPT) this.buffer = buffer;
  }
}
