/**
 * Requests that are made while one waits for its turn share that turn. The work reads the store when it starts, so
 * it serves the newest of them.
 */
export class NewestWins<Argument> {
  private waiting?: Promise<void>;

  constructor(
    private readonly inTurn: (work: (argument: Argument) => Promise<void>) => Promise<void>,
    private readonly work: (argument: Argument) => Promise<void>,
  ) {}

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  request(): Promise<void> {
    if (this.waiting) return this.waiting;
    const stopWaiting = (): void => {
      if (this.waiting === own) this.waiting = undefined;
    };
    const own: Promise<void> = this.inTurn((argument) => {
      stopWaiting();
      return this.work(argument);
    }).catch((error: unknown) => {
      stopWaiting();
      // A failure no longer matters once a newer request waits.
      return this.waiting ?? Promise.reject(error);
    });
    this.waiting = own;
    return own;
  }
}
