/** Files that overlap, such as a part and its whole, hold some events twice. */
import { allocateEvents, type Events, eventsBetween, sliceEvents } from '../../events/events';

/** Files on clocks of their own agree here and there by chance, and this many events show it. */
const TELLING_EVENTS = 200;
/** How many earlier files each is compared with. */
const FILES_KEPT = 16;

const keyOf = ({ x, y, p }: Events, i: number): number => (x[i] * 2 ** 16 + y[i]) * 2 + p[i];

/** Marks the events of `later` that `earlier` has too, unless most of their common span disagrees. */
function repeatsIn(later: Events, earlier: Events): Uint8Array | undefined {
  const other = eventsBetween(earlier, later.t[0], later.t[later.t.length - 1] + 1);
  if (other.t.length === 0) return undefined;
  const marks = new Uint8Array(later.t.length);
  const seen = { own: 0, other: 0, matches: 0 };
  const agrees = (): boolean => seen.matches > 0 && 2 * seen.matches >= Math.min(seen.own, seen.other);
  const unmatched = new Map<number, number>();
  for (let i = 0; i < later.t.length && later.t[i] <= other.t[other.t.length - 1]; i++) {
    const time = later.t[i];
    if (time < earlier.t[0]) continue;
    if (time !== later.t[i - 1]) unmatched.clear();
    for (; other.t[seen.other] <= time; seen.other++) {
      const key = keyOf(other, seen.other);
      if (other.t[seen.other] === time) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
    }
    const left = unmatched.get(keyOf(later, i)) ?? 0;
    if (left > 0) unmatched.set(keyOf(later, i), left - 1);
    marks[i] = Number(left > 0);
    seen.matches += marks[i];
    if (Math.min(++seen.own, seen.other) >= TELLING_EVENTS && seen.matches === 0) return undefined;
  }
  return agrees() ? marks : undefined;
}

function without(events: Events, marks: Uint8Array): Events {
  const kept = allocateEvents(marks.length);
  let count = 0;
  for (let i = 0; i < marks.length; i++) {
    if (marks[i]) continue;
    kept.t[count] = events.t[i];
    kept.x[count] = events.x[i];
    kept.y[count] = events.y[i];
    kept.p[count++] = events.p[i];
  }
  return sliceEvents(kept, 0, count);
}

/** Takes sorted parts in turn, and gives each without the events that another file has given. */
export class RepeatFilter {
  private readonly earlier: { file: string; events: Events }[] = [];

  constructor(
    private readonly onRepeat?: (file: string, other: string) => void,
    private readonly mostEvents = Infinity,
  ) {}

  fresh(events: Events, file: string | undefined): Events {
    if (file === undefined || events.t.length === 0) return events;
    let fresh = events;
    for (const part of this.earlier) {
      const marks = part.file !== file && fresh.t.length > 0 && repeatsIn(fresh, part.events);
      if (!marks) continue;
      fresh = without(fresh, marks);
      this.onRepeat?.(file, part.file);
    }
    this.earlier.push({ file, events });
    this.forget();
    return fresh;
  }

  /** A long file is compared with all of the one before it, as far as memory allows. */
  private forget(): void {
    const { earlier } = this;
    const files = (): number => new Set(earlier.map(({ file }) => file)).size;
    const held = (): number => earlier.reduce((count, { events }) => count + events.t.length, 0);
    while (earlier.length > 1 && (files() > FILES_KEPT || held() > this.mostEvents)) earlier.shift();
  }
}
