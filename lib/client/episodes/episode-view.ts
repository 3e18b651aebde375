import { createContext, use } from 'react';

/** Where a person is in an episode. Its layout holds this, so that it outlasts a change of view. */
export class EpisodeView {
  #selectedId?: string;
  #timeMs?: number;
  readonly #listeners = new Set<(ids: string[]) => void>();

  /** The scene or the shot that last had the focus. */
  get selectedId(): string | undefined {
    return this.#selectedId;
  }

  /** Where the player was left. */
  get timeMs(): number | undefined {
    return this.#timeMs;
  }

  select(id: string): void {
    this.#selectedId = id;
  }

  leaveAt(timeMs: number): void {
    this.#timeMs = timeMs;
  }

  /** Asks the open view to show the first of these that the episode has. */
  reveal(ids: string[]): void {
    this.#listeners.forEach((listener) => listener(ids));
  }

  /** Returns the unsubscribe function. */
  onReveal(listener: (ids: string[]) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export const EpisodeViewContext = createContext<EpisodeView | undefined>(undefined);

/** Undefined outside an episode. */
export function useEpisodeView(): EpisodeView | undefined {
  return use(EpisodeViewContext);
}
