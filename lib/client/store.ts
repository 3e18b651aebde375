/** A list that lives outside React, so that its work goes on when a screen is left. */
export class Store<Entry> {
  #entries = new Map<string, Entry>();
  #snapshot: readonly Entry[] = [];
  readonly #listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly all = (): readonly Entry[] => this.#snapshot;

  get(key: string): Entry | undefined {
    return this.#entries.get(key);
  }

  protected put(key: string, entry: Entry | undefined): void {
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);
    this.#snapshot = [...this.#entries.values()];
    this.#listeners.forEach((listener) => listener());
  }
}
