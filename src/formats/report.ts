import { extensionOf, listSome, nameOf } from './paths';

/** The user's corrections, by decision id. */
export type Choices = Record<string, string>;

export interface Option {
  value: string;
  label: string;
}

/** Something that was inferred about the files, and that the user can correct. */
export interface Decision {
  id: string;
  label: string;
  value: string;
  /** Without options the value is a number. */
  options?: Option[];
  isCorrected: boolean;
  /** For a matter that each of several unrelated stills has for itself: the corrections, by frame. */
  ofStills?: Record<number, string | undefined>;
}

export function assertOffered({ id, options }: Decision, given: string): void {
  const values = options?.map(({ value }) => value);
  if (values && !values.includes(given))
    throw new Error(`${id} cannot be "${given}". Choose from: ${listSome(values, 20)}.`);
}

export interface Question {
  id: string;
  text: string;
  options: Option[];
}

export class QuestionError extends Error {
  constructor(readonly question: Question) {
    super(question.text);
  }
}

interface Matter<T extends string> {
  id: string;
  label: string;
  options: Record<T, string>;
  /** What the files show, or the question to ask where they are ambiguous. */
  inferred: NoInfer<T> | { ask: string };
  /** The first file of a series has settled it for the rest. */
  followsEarlier?: boolean;
}

const MOST_NOTES = 20;
const STILL_CHOICE = /^(.*)@(\d+)$/;

/** The key in `Choices` of a correction to one still. */
export function stillChoice(id: string, frame: number): string {
  return `${id}@${frame}`;
}

/** Collects what the readers infer and notice, and gives them the user's corrections. */
export class Report {
  readonly decisions: Decision[] = [];
  /** Frames that the recording lacks. A job over it is incomplete. */
  readonly leftOut: string[] = [];
  private readonly stills = new Map<number, Report>();
  private firstKind?: string;

  constructor(
    readonly choices: Choices = {},
    readonly notes = new Set<string>(),
  ) {}

  decide<T extends string>({ id, label, options, inferred, followsEarlier }: Matter<T>): T {
    const isOption = (value: string | undefined): value is T =>
      value !== undefined && Object.hasOwn(options, value);
    const listed = Object.entries<string>(options).map(([value, text]) => ({ value, label: text }));
    const chosen = this.choices[id];
    const earlier = this.decisions.find((decision) => decision.id === id)?.value;
    let value: T;
    if (isOption(chosen)) value = chosen;
    else if (isOption(earlier) && (followsEarlier || typeof inferred !== 'string')) value = earlier;
    else if (typeof inferred === 'string') value = inferred;
    else throw new QuestionError({ id, text: inferred.ask, options: listed });
    if (earlier === undefined) {
      this.decisions.push({ id, label, value, options: listed, isCorrected: value !== inferred });
    }
    return value;
  }

  /** A number that is zero unless the user sets it. */
  amount(id: string, label: string): number {
    const value = Number(this.choices[id] ?? 0);
    if (!Number.isFinite(value)) throw new Error(`${label} must be a number.`);
    if (!this.decisions.some((decision) => decision.id === id)) {
      this.decisions.push({ id, label, value: String(value), isCorrected: value !== 0 });
    }
    return value;
  }

  /** Whether the matter has come up, or has been corrected. */
  knows(id: string): boolean {
    return id in this.choices || this.decisions.some((decision) => decision.id === id);
  }

  /** From now on, a correction to one of the decisions after the first `count` is for one still. */
  keepApart(count: number): void {
    for (const decision of this.decisions.slice(count)) {
      const own = this.stillChoices().filter(({ id }) => id === decision.id);
      decision.ofStills = Object.fromEntries(own.map(({ frame, value }) => [frame, value]));
    }
  }

  /** The report for reading one still: this one, unless that still has corrections of its own. */
  ofStill(frame: number): Report {
    const own = this.stillChoices().filter((choice) => choice.frame === frame);
    if (own.length === 0) return this;
    let report = this.stills.get(frame);
    if (!report) {
      report = new Report(
        { ...this.choices, ...Object.fromEntries(own.map(({ id, value }) => [id, value])) },
        this.notes,
      );
      report.decisions.push(...this.decisions);
      report.firstKind = this.firstKind;
      this.stills.set(frame, report);
    }
    return report;
  }

  /** The id of a matter that is settled for each kind of file: "timeUnit", then "timeUnit .npz". */
  matterFor(path: string, id: string, label: string): { id: string; label: string } {
    const kind = extensionOf(path);
    this.firstKind ??= kind;
    return kind === this.firstKind ? { id, label } : { id: `${id} .${kind}`, label: `${label} (.${kind})` };
  }

  note(text: string): void {
    if (this.notes.size < MOST_NOTES) this.notes.add(text);
  }

  leaveOut(frames: { path: string }[], what: string, advice = ''): void {
    const names = frames.map(({ path }) => nameOf(path));
    const text = `${what}: ${listSome(names, 3)}.`;
    this.leftOut.push(text);
    this.note(`Left out: ${text} ${advice}`.trimEnd());
  }

  private stillChoices(): { id: string; frame: number; value: string }[] {
    return Object.entries(this.choices).flatMap(([key, value]) => {
      const [, id, frame] = STILL_CHOICE.exec(key) ?? [];
      return id ? [{ id, frame: Number(frame), value }] : [];
    });
  }
}
