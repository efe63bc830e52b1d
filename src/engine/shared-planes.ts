import type { Backend } from '../backends/backend';
import type { Value } from '../backends/value';
import type { Frame, Region } from '../imaging/frame';
import { MOST_PIXELS_KEPT } from './working-size';

interface Entry {
  frame: Frame;
  place: string;
  value: Value;
  users: number;
}

/** Frames' planes on the back end. A frame is also its neighbours' input, and goes up once for all of them. */
export class SharedPlanes {
  private entries: Entry[] = [];
  private kept: Frame[] = [];

  constructor(
    private readonly backend: Pick<Backend, 'image'>,
    private readonly counters: { imagesUploaded: number },
  ) {}

  /** The planes of these frames stay, for the next frame's run, even when nothing uses them. */
  keep(frames: Frame[]): void {
    this.kept = frames.filter(({ width, height }) => width * height <= MOST_PIXELS_KEPT);
    this.sweep();
  }

  /** The caller releases its share. */
  of(frame: Frame, region: Region): Value {
    const place = [region.left, region.top, region.width, region.height].join();
    const entry =
      this.entries.find((each) => each.frame === frame && each.place === place) ??
      this.add(frame, region, place);
    entry.users++;
    return {
      tensor: entry.value.tensor,
      release: () => {
        entry.users--;
        this.sweep();
      },
    };
  }

  private add(frame: Frame, region: Region, place: string): Entry {
    const entry = { frame, place, value: this.backend.image(frame, region), users: 0 };
    this.counters.imagesUploaded++;
    this.entries.push(entry);
    return entry;
  }

  private sweep(): void {
    const isNeeded = ({ frame, users }: Entry): boolean => users > 0 || this.kept.includes(frame);
    for (const entry of this.entries) if (!isNeeded(entry)) entry.value.release();
    this.entries = this.entries.filter(isNeeded);
  }
}
