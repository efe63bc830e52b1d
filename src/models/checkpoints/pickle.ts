import { damaged } from '../../formats/bytes/damage';
import { latin1, utf8 } from '../../formats/bytes/text';
import { take, viewOf } from '../../formats/bytes/view';

/** A name that the pickle wanted to import. It is never looked up. */
export class Global {
  constructor(readonly name: string) {}
}

/** A call that the pickle wanted made. It is never made; what would be put into the result lands here. */
export class Call extends Map<unknown, unknown> {
  constructor(
    readonly callee: unknown,
    readonly args: unknown,
  ) {
    super();
  }
}

export class PersistentId {
  constructor(readonly id: unknown) {}
}

/** Reads a pickle of protocol 2 to 5 as inert data: lists, Maps, and the classes above. */
class Unpickler {
  offset = 0;
  readonly persistentIds: PersistentId[] = [];

  private readonly stack: unknown[] = [];
  private readonly marks: number[] = [];
  private readonly memo = new Map<number, unknown>();

  constructor(private readonly bytes: Uint8Array) {}

  load(): unknown {
    for (let opcode = latin1(this.take(1)); opcode !== '.'; opcode = latin1(this.take(1))) {
      const make = this.makers[opcode];
      const act = this.actions[opcode];
      if (make) this.stack.push(make());
      else if (act) act();
      else throw damaged(`Unknown opcode ${opcode.charCodeAt(0)}`);
    }
    return this.pop();
  }

  /** The opcodes that push one value. */
  private readonly makers: Record<string, (() => unknown) | undefined> = {
    N: () => null,
    '\x88': () => true,
    '\x89': () => false,
    K: () => this.uint(1),
    M: () => this.uint(2),
    J: () => this.uint(4) | 0,
    G: () => viewOf(this.take(8)).getFloat64(0),
    '\x8a': () => this.uint(this.uint(1)),
    '\x8b': () => this.uint(this.uint(4)),
    '\x8c': () => utf8(this.take(this.uint(1))),
    X: () => utf8(this.take(this.uint(4))),
    '\x8d': () => utf8(this.take(this.uint(8))),
    U: () => latin1(this.take(this.uint(1))),
    T: () => latin1(this.take(this.uint(4))),
    C: () => this.take(this.uint(1)),
    B: () => this.take(this.uint(4)),
    '\x8e': () => this.take(this.uint(8)),
    '\x96': () => this.take(this.uint(8)),
    ')': () => [],
    ']': () => [],
    '\x8f': () => [],
    '}': () => new Map(),
    '\x85': () => this.popMany(1),
    '\x86': () => this.popMany(2),
    '\x87': () => this.popMany(3),
    t: () => this.popMarked(),
    l: () => this.popMarked(),
    '\x91': () => this.popMarked(),
    c: () => new Global(`${this.line()}.${this.line()}`),
    '\x93': () =>
      new Global(
        this.popMany(2)
          .filter((part) => typeof part === 'string')
          .join('.'),
      ),
    R: () => this.call(2),
    '\x81': () => this.call(2),
    '\x92': () => this.call(3),
    Q: () => {
      const id = new PersistentId(this.pop());
      this.persistentIds.push(id);
      return id;
    },
    h: () => this.memo.get(this.uint(1)),
    j: () => this.memo.get(this.uint(4)),
    '2': () => this.stack.at(-1),
  };

  private readonly actions: Record<string, (() => unknown) | undefined> = {
    '\x80': () => this.take(1),
    '\x95': () => this.take(8),
    '(': () => this.marks.push(this.stack.length),
    '0': () => this.pop(),
    '1': () => this.popMarked(),
    // An object's state is of no use here.
    b: () => this.pop(),
    q: () => this.memo.set(this.uint(1), this.stack.at(-1)),
    r: () => this.memo.set(this.uint(4), this.stack.at(-1)),
    '\x94': () => this.memo.set(this.memo.size, this.stack.at(-1)),
    a: () => this.append(this.popMany(1)),
    e: () => this.append(this.popMarked()),
    '\x90': () => this.append(this.popMarked()),
    s: () => this.setItems(this.popMany(2)),
    u: () => this.setItems(this.popMarked()),
  };

  private take(length: number): Uint8Array {
    const bytes = take(this.bytes, this.offset, length);
    this.offset += length;
    return bytes;
  }

  private uint(length: number): number {
    return this.take(length).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  private line(): string {
    return latin1(this.take(this.bytes.indexOf(10, this.offset) + 1 - this.offset)).trimEnd();
  }

  private popMany(count: number): unknown[] {
    if (!(count >= 0 && count <= this.stack.length)) throw damaged('The stack is empty');
    return this.stack.splice(this.stack.length - count);
  }

  private pop(): unknown {
    return this.popMany(1)[0];
  }

  private popMarked(): unknown[] {
    return this.popMany(this.stack.length - (this.marks.pop() ?? NaN));
  }

  private call(count: number): Call {
    const [callee, args] = this.popMany(count);
    const call = new Call(callee, args);
    // Python 2 gives an OrderedDict its items as an argument.
    const isDictionary = callee instanceof Global && callee.name === 'collections.OrderedDict';
    const items: unknown = isDictionary && Array.isArray(args) ? args[0] : [];
    for (const item of Array.isArray(items) ? items : []) if (Array.isArray(item)) call.set(item[0], item[1]);
    return call;
  }

  private append(items: unknown[]): void {
    const list = this.stack.at(-1);
    if (Array.isArray(list)) for (const item of items) list.push(item);
  }

  private setItems(items: unknown[]): void {
    const dictionary = this.stack.at(-1);
    if (dictionary instanceof Map)
      for (let i = 0; i < items.length; i += 2) dictionary.set(items[i], items[i + 1]);
  }
}

/** So many pickles in a row, what they refer to, and where the last ends. */
export function unpickleSeveral(
  bytes: Uint8Array,
  count: number,
): { values: unknown[]; ids: PersistentId[]; end: number } {
  let end = 0;
  let ids: PersistentId[] = [];
  const values = Array.from({ length: count }, () => {
    const unpickler = new Unpickler(bytes.subarray(end));
    const value = unpickler.load();
    end += unpickler.offset;
    ids = ids.concat(unpickler.persistentIds);
    return value;
  });
  return { values, ids, end };
}

export function unpickle(bytes: Uint8Array): unknown {
  return new Unpickler(bytes).load();
}
