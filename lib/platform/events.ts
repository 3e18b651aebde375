import { EventEmitter } from 'node:events';
import type { StudioEvent } from '@/lib/rules/studio-event';

const GAP = Symbol('gap');
const ANY_WORKSPACE = Symbol('any workspace');

/** Delivers events to the listeners of one workspace, in this process. */
export class Events {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  /** Call it after the commit, or a listener would read the old state. */
  publish(workspaceId: string, event: StudioEvent): void {
    this.#emitter.emit(workspaceId, event);
    this.#emitter.emit(ANY_WORKSPACE, workspaceId, event);
  }

  /** Returns the function that ends the subscription. */
  subscribe(workspaceId: string, listener: (event: StudioEvent) => void): () => void {
    this.#emitter.on(workspaceId, listener);
    return () => this.#emitter.off(workspaceId, listener);
  }

  /** As `subscribe`, for background work that serves every workspace. */
  subscribeToAll(listener: (workspaceId: string, event: StudioEvent) => void): () => void {
    this.#emitter.on(ANY_WORKSPACE, listener);
    return () => this.#emitter.off(ANY_WORKSPACE, listener);
  }

  /** Calls the listener when events may have been missed. Returns the function that ends that. */
  onGap(listener: () => void): () => void {
    this.#emitter.on(GAP, listener);
    return () => this.#emitter.off(GAP, listener);
  }

  /** Resolves when what was published has left the process. */
  async flush(): Promise<void> {}

  protected announceGap(): void {
    this.#emitter.emit(GAP);
  }
}
