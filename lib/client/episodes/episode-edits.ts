import type { Episode } from '@/lib/flows/episodes/episode.contract';
import type { EpisodePatch } from '@/lib/flows/episodes/save-episode.contract';
import { newRequestId } from '../call';
import { isPassing, retryDelayMs } from '../failures';
import { Store } from '../store';
import type { EpisodeIds, EpisodeSave, Saved } from './cache-episode';

const RETRIES = 3;

/**
 * A change to a board, worked out from the episode as it is when the change is sent. Undefined
 * when nothing is left to do. It is also shown early, so on its own result it must change nothing.
 */
export type Edit = (episode: Episode) => EpisodePatch | undefined;

export interface PendingEdit extends EpisodeIds {
  edit: Edit;
}

export interface Edited extends Saved {
  before: Episode;
}

interface Desk {
  /** The newest episode that the tab knows, with what has been typed into it saved. */
  read(ids: EpisodeIds): Promise<Episode>;
  save(input: EpisodeSave): Promise<Saved>;
}

/** Changes to boards that are on their way. They are saved one at a time, in order. */
export class EpisodeEdits extends Store<PendingEdit> {
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly desk: Desk) {
    super();
  }

  apply({ seriesId, episodeId }: EpisodeIds, edit: Edit): Promise<Edited | undefined> {
    const requestId = newRequestId();
    this.put(requestId, { seriesId, episodeId, edit });
    const done = this.#last
      .then(async () => {
        const before = await this.desk.read({ seriesId, episodeId });
        const patch = edit(before);
        if (!patch) return undefined;
        const input = { ...patch, seriesId, episodeId, requestId, baseVersion: before.version };
        return { before, ...(await this.#send(input)) };
      })
      .finally(() => this.put(requestId, undefined));
    this.#last = done.catch(() => {});
    return done;
  }

  /** Resolves once every change made so far has been saved or refused. */
  async settled(): Promise<void> {
    await this.#last;
  }

  async #send(input: EpisodeSave): Promise<Saved> {
    for (let failures = 0; ; failures++) {
      try {
        return await this.desk.save(input);
      } catch (error) {
        if (!isPassing(error) || failures === RETRIES) throw error;
        await new Promise((resolve) => setTimeout(resolve, retryDelayMs(failures)));
      }
    }
  }
}
