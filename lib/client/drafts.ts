import type { Episode } from '@/lib/flows/episodes/episode.contract';
import type { Flow } from '@/lib/flows/flow.contract';
import { hasCode, isDisplaced, newRequestId, type InputOf } from './call';
import type { EpisodeSave } from './episodes/cache-episode';
import { explain, isPassing, retryDelayMs } from './failures';
import { Store } from './store';
import {
  fieldKey,
  isSameText,
  patchEpisodeField,
  patchField,
  readField,
  type TextField,
} from './text-field';

/** Longer than the gap between two words, so that a sentence makes one version. */
export const TYPING_PAUSE_MS = 700;

type DraftState =
  | { is: 'saving' | 'saved' }
  | { is: 'offline'; failures: number }
  | { is: 'conflict'; theirs: string; currentVersion: number }
  | { is: 'refused'; reason: string };

export interface Draft {
  field: TextField;
  text: string;
  /** The version of the series or the episode that the text started from. */
  baseVersion: number;
  state: DraftState;
  /** A save with no answer yet. It is repeated as it was, or newer text would conflict with it. */
  sent?: { text: string; requestId: string };
}

export function isStuck({ state }: Draft): boolean {
  return state.is !== 'saving' && state.is !== 'saved';
}

/** What a person has typed, kept until the studio has it or they give it up. */
export class Drafts extends Store<Draft> {
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #running = new Map<string, Promise<void>>();

  constructor(
    private readonly saveFlow: (input: InputOf<'save_flow'>) => Promise<Flow>,
    private readonly saveEpisode: (input: EpisodeSave) => Promise<Episode>,
  ) {
    super();
  }

  edit(field: TextField, text: string, shownVersion: number): void {
    const key = fieldKey(field);
    const draft = this.get(key);
    if (!draft || draft.state.is === 'saved') {
      // The screen can be a moment behind this field's own last save.
      const baseVersion = Math.max(shownVersion, draft?.baseVersion ?? 0);
      this.put(key, { field, text, baseVersion, state: { is: 'saving' } });
    } else {
      this.#update(
        key,
        draft.state.is === 'refused' ? { text, state: { is: 'saving' } } : { text },
      );
    }
    this.#saveAfter(key, TYPING_PAUSE_MS);
  }

  /** Takes over the drafts of an earlier visit. */
  restore(drafts: readonly Draft[]): void {
    for (const draft of drafts) this.put(fieldKey(draft.field), draft);
    void this.saveAll();
  }

  /** Saves now, and resolves to whether the studio has all of the chosen text. */
  async saveAll(isChosen: (field: TextField) => boolean = () => true): Promise<boolean> {
    const chosen = (): Draft[] => this.all().filter(({ field }) => isChosen(field));
    await Promise.all(chosen().map(({ field }) => this.save(fieldKey(field))));
    return !chosen().some(isStuck);
  }

  save(key: string): Promise<void> {
    clearTimeout(this.#timers.get(key));
    const running =
      this.#running.get(key) ?? this.#send(key).finally(() => this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }

  /** Settles a conflict in favour of the draft, or of another text. */
  overwrite(key: string, text?: string): void {
    const draft = this.get(key);
    if (draft?.state.is !== 'conflict') return;
    this.#update(key, { text: text ?? draft.text, baseVersion: draft.state.currentVersion });
    this.retry(key);
  }

  /** A refusal can end: a removal is undone, or a series leaves the archive. */
  retry(key: string): void {
    this.#update(key, { state: { is: 'saving' } });
    void this.save(key);
  }

  /** The field has left the screen. */
  leave(key: string): void {
    void this.save(key).then(() => this.get(key)?.state.is === 'saved' && this.discard(key));
  }

  discard(key: string): void {
    this.put(key, undefined);
  }

  /** Stops the retries. The drafts stay. */
  pause(): void {
    this.#timers.forEach(clearTimeout);
  }

  async #send(key: string): Promise<void> {
    for (let draft = this.get(key); draft; draft = this.get(key)) {
      const { field, baseVersion, state } = draft;
      if (state.is !== 'saving' && state.is !== 'offline') return;
      const sent = draft.sent ?? { text: draft.text, requestId: newRequestId() };
      this.#update(key, { sent });
      try {
        const terms = { baseVersion, requestId: sent.requestId };
        const holder = await (field.episodeId === undefined
          ? this.saveFlow({ ...patchField(field, sent.text), ...terms })
          : this.saveEpisode({ ...patchEpisodeField(field, sent.text), ...terms }));
        // A repeated save can answer with someone's later text, which the next save must not skip.
        const isOurs = isSameText(sent.text, readField(holder, field));
        this.#answered(key, { is: 'saved' }, isOurs ? holder.version : baseVersion);
      } catch (error) {
        if (isPassing(error) || hasCode(error, 'unauthenticated') || isDisplaced(error)) {
          const failures = state.is === 'offline' ? state.failures : 0;
          this.#update(key, { state: { is: 'offline', failures: failures + 1 } });
          return this.#saveAfter(key, retryDelayMs(failures));
        }
        this.#answered(key, refusalOf(error), baseVersion);
      }
    }
  }

  #answered(key: string, answer: DraftState, baseVersion: number): void {
    const draft = this.get(key);
    if (!draft?.sent) return;
    const goesOn = draft.text !== draft.sent.text && answer.is !== 'conflict';
    this.#update(key, { baseVersion, sent: undefined, state: goesOn ? { is: 'saving' } : answer });
  }

  #update(key: string, change: Partial<Draft>): void {
    const draft = this.get(key);
    if (draft) this.put(key, { ...draft, ...change });
  }

  #saveAfter(key: string, delayMs: number): void {
    clearTimeout(this.#timers.get(key));
    this.#timers.set(
      key,
      setTimeout(() => void this.save(key), delayMs),
    );
  }
}

function refusalOf(error: unknown): DraftState {
  const removed = { is: 'refused', reason: 'What this belongs to has been removed.' } as const;
  if (hasCode(error, 'not_found')) return removed;
  if (!hasCode(error, 'version_conflict')) return { is: 'refused', reason: explain(error) };
  const theirs = (error.body.conflicts as { current: unknown }[])[0]?.current;
  if (typeof theirs !== 'string') return removed;
  return { is: 'conflict', theirs, currentVersion: error.body.currentVersion as number };
}
