/** The longest that a stored result waits for others. It is small beside a model's own time. */
const LONGEST_WAIT_MS = 250;

/**
 * Holds results that arrive together until all are stored, so that one commit records them. That
 * costs about the same for one as for twenty.
 */
export class ResultBatcher {
  #underWay = 0;
  #arrived: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** Waits for the work, and then a little for any other work that has begun. */
  async join<Result>(work: Promise<Result>): Promise<Result> {
    this.#underWay++;
    try {
      return await work;
    } finally {
      await new Promise<void>((resolve) => {
        this.#arrived.push(resolve);
        this.#timer ??= setTimeout(() => this.#leave(), LONGEST_WAIT_MS);
        if (--this.#underWay === 0) this.#leave();
      });
    }
  }

  #leave(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const resolve of this.#arrived.splice(0)) resolve();
  }
}
