import { logError } from './log';

/** Runs `work` one at a time, and once more if it was asked for while it ran. */
export class Loop {
  #running: Promise<void> | null = null;
  #askedAgain = false;

  constructor(
    private readonly what: string,
    private readonly work: () => Promise<void>,
  ) {}

  run(): void {
    this.#askedAgain = true;
    this.#running ??= this.#repeat();
  }

  async idle(): Promise<void> {
    await this.#running;
  }

  async #repeat(): Promise<void> {
    while (this.#askedAgain) {
      this.#askedAgain = false;
      await this.work().catch((error: unknown) => logError(`${this.what} failed`, error));
    }
    this.#running = null;
  }
}
