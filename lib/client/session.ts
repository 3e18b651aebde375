import type { QueryClient } from '@tanstack/react-query';
import { createContext, use, useSyncExternalStore } from 'react';
import { toast } from 'sonner';
import type { Viewer } from '@/lib/accounts/sessions';
import type { Flow } from '@/lib/flows/flow.contract';
import { call, hasCode } from './call';
import { Drafts } from './drafts';
import { Purchases } from './purchases';
import { cacheFlow, createQueryClient, keyOf, refresh } from './query-client';
import { Recoveries } from './recoveries';
import { ShownFields } from './shown-fields';
import type { Store } from './store';
import { wardrobeOf } from './wardrobe';

/** Long enough to read two sentences about money. */
const NEWS_MS = 8_000;

/** What a signed-in tab keeps from one screen to the next. */
export interface Session {
  viewer: Viewer;
  client: QueryClient;
  drafts: Drafts;
  shownFields: ShownFields;
  purchases: Purchases;
  recoveries: Recoveries;
}

export function createSession(viewer: Viewer): Session {
  const client = createQueryClient();

  const drafts = new Drafts(async (input) => {
    try {
      // With keepalive, the last words typed before a tab closes still arrive.
      const flow = await call('save_flow', input, { keepalive: true });
      cacheFlow(client, flow);
      return flow;
    } catch (error) {
      if (hasCode(error, 'version_conflict'))
        void refresh(client, keyOf('get_flow', { flowId: input.flowId }));
      throw error;
    }
  });

  const purchases = new Purchases({
    async prepare({ seriesId, characterId, outfitKey }) {
      const isSaved = await drafts.saveAll(
        (field) => field.flowId === seriesId && (field.characterId ?? characterId) === characterId,
      );
      // Read after saving, which may have renamed the character or the outfit.
      const flow = client.getQueryData<Flow>(keyOf('get_flow', { flowId: seriesId }));
      const character = flow?.characters.find(({ id }) => id === characterId);
      const look = character && wardrobeOf(character).find(({ key }) => key === outfitKey);
      return isSaved && look ? { name: character.name, outfit: look.name } : undefined;
    },
    send: (request) =>
      call('create_character_reference', request).finally(
        () => void refresh(client, keyOf('get_balance')),
      ),
    showJobs: ({ seriesId }) => refresh(client, keyOf('list_candidates', { seriesId })),
  });

  const recoveries = new Recoveries({
    send: (request) => call('recover_generation_job', request),
    showJobs: () => refresh(client),
    // A toast, because the job may have left the screen by then.
    tell: (jobId, news) => toast(news, { id: jobId, duration: NEWS_MS }),
  });

  return { viewer, client, drafts, shownFields: new ShownFields(), purchases, recoveries };
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This screen belongs inside the studio layout.');
  return session;
}

/** False for a viewer, who is shown no control that would only be refused. */
export function useCanEdit(): boolean {
  return useSession().viewer.role !== 'viewer';
}

export function useEntries<Entry>(store: Store<Entry>): readonly Entry[] {
  return useSyncExternalStore(store.subscribe, store.all, store.all);
}
