import type { QueryClient } from '@tanstack/react-query';
import { call, hasCode } from '../call';
import { episodeKey, saveEpisode } from '../episodes/cache-episode';
import { verdictsOf } from '../outdated-by';
import { cacheFlow, keyOf, refresh, type OperationKey } from '../query-client';
import type { Document } from './documents';
import type { Answer, DocumentId, Edit } from './edit';
import type { Connection } from './edit-queue';

/** A browser allows 64 kB for all requests that outlive their page. */
const KEEPALIVE_CHARACTERS = 15_000;

/** What the series' list of episodes shows of a save. */
const LISTED = ['title', 'season', 'removed', 'afterEpisodeId'];

function keyOfDocument({ flowId, episodeId }: DocumentId): OperationKey {
  return episodeId ? episodeKey({ seriesId: flowId, episodeId }) : keyOf('get_flow', { flowId });
}

/** Joins the edit queue to the REST door and to the tab's cache. */
export function connect(client: QueryClient): Connection {
  /** Refetch even if no screen shows the document, since the next edit is checked against it. */
  async function reread(document: DocumentId): Promise<void> {
    const queryKey = keyOfDocument(document);
    if (client.getQueryData(queryKey)) client.setQueryData(queryKey, await read(document));
  }

  function read({ flowId, episodeId }: DocumentId): Promise<Document> {
    return episodeId
      ? call('get_episode', { seriesId: flowId, episodeId })
      : call('get_flow', { flowId });
  }

  function rereadVerdicts(flowId: string): Promise<unknown> {
    return Promise.all(verdictsOf(flowId).map((key) => refresh(client, key)));
  }

  async function send({ request, requestId, baseVersion, document }: Edit): Promise<Answer> {
    const { flowId } = document;
    const { operation, input } = request;
    // With keepalive, the last words typed before a tab closes still arrive.
    const init = { keepalive: JSON.stringify(input).length < KEEPALIVE_CHARACTERS };
    switch (operation) {
      case 'save_flow': {
        const flow = await call(operation, { baseVersion, ...input, requestId }, init);
        cacheFlow(client, flow);
        return flow;
      }
      case 'save_episode': {
        const episode = await saveEpisode(client, { baseVersion, ...input, requestId }, init);
        if (LISTED.some((field) => field in input)) await reread({ flowId });
        return episode;
      }
      case 'review_candidates': {
        const answer = await call(operation, { ...input, requestId }, init);
        if (answer.episodes) await reread(document);
        void refresh(client, keyOf('plan_generation', { seriesId: flowId }));
        await rereadVerdicts(flowId);
        return answer;
      }
      case 'overrule_likeness': {
        const answer = await call(operation, input, init);
        await rereadVerdicts(flowId);
        return answer;
      }
      case 'undo_saves': {
        const answer = await call(operation, { ...input, requestId }, init);
        await reread(document);
        // The step may have been a deletion or a renaming of the episode.
        if (document.episodeId) void refresh(client, keyOfDocument({ flowId }));
        return answer;
      }
    }
  }

  return {
    saved: (document) => client.getQueryData(keyOfDocument(document)),
    load: (document) =>
      client.ensureQueryData({ queryKey: keyOfDocument(document), queryFn: () => read(document) }),
    send: (edit) =>
      send(edit).catch(async (error: unknown) => {
        // Refetch first, since the conflict notice shows the other person's value.
        if (hasCode(error, 'version_conflict')) await reread(edit.document);
        throw error;
      }),
  };
}
