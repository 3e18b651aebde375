// The episodes are copied before the transaction, which copies again only those saved since. So it
// is short, and the copy is of the series as the transaction finds it.
import type { Caller } from '@/lib/platform/caller';
import type { Database, Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { thenRest } from '@/lib/platform/then-rest';
import { withSuffix } from '@/lib/rules/names';
import { FLOW_SHAPE, locateEntries } from '@/lib/rules/patches/document-shape';
import { startEpisode, type StoredEpisode } from '@/lib/rules/patches/stored-episode';
import { STYLE_ID } from '@/lib/rules/placement';
import { readReviews, writeReviews } from '../approvals/carry-replies';
import { commitFlow, startFlow } from '../commit-flow';
import { loadEpisode } from '../episodes/load-episode';
import { prepareEpisode, type PreparedEpisode } from '../episodes/prepare-episode';
import { withStagedEpisodes } from '../episodes/staged-rows';
import { storeEpisodes } from '../episodes/write-episode';
import { flowContentSchema, type Flow } from '../flow.contract';
import { readFlow } from '../read-flow';
import { findSave } from '../save-once';
import { writeVersion } from '../write-version';
import { copyCandidates } from './copy-candidates';
import { duplicateFlowContract } from './duplicate-flow.contract';

interface EpisodeCopy {
  /** The versions of the series and of the episode that it was made from. */
  flowVersion: number;
  version: number;
  shotIds: string[];
  prepared?: PreparedEpisode;
}

function copyEpisode(caller: Caller, source: Flow, episode: StoredEpisode): EpisodeCopy {
  const { flowId, episodeId, version, shots } = episode;
  const edited = { ...episode, locked: episode.locked && !caller.keyId };
  return {
    flowVersion: source.version,
    version,
    shotIds: shots.map(({ id }) => id),
    prepared: prepareEpisode(caller, source, startEpisode(flowId, episodeId), edited),
  };
}

/** By episode id. */
async function copyAhead(
  db: Database,
  caller: Caller,
  source: Flow,
): Promise<Map<string, EpisodeCopy>> {
  const copies = new Map<string, EpisodeCopy>();
  for (const { episodeId } of source.episodes) {
    const episode = await thenRest(() => loadEpisode(db, source, episodeId, { orRemoved: true }));
    copies.set(episodeId, await thenRest(async () => copyEpisode(caller, source, episode)));
  }
  return copies;
}

/** The episodes that `source` has now, in its order. */
async function bringUpToDate(
  tx: Queries,
  caller: Caller,
  source: Flow,
  ahead: Map<string, EpisodeCopy>,
): Promise<EpisodeCopy[]> {
  const copies = [];
  for (const { episodeId, version } of source.episodes) {
    const made = ahead.get(episodeId);
    const isCurrent = made?.version === version && made.flowVersion === source.version;
    copies.push(
      isCurrent ? made : copyEpisode(caller, source, await loadEpisode(tx, source, episodeId)),
    );
  }
  return copies;
}

const preparedIn = (copies: Iterable<EpisodeCopy>): PreparedEpisode[] =>
  [...copies].flatMap(({ prepared }) => prepared ?? []);

async function copyReviews(
  tx: Queries,
  caller: Caller,
  source: Flow,
  flowId: string,
): Promise<void> {
  const links = await tx.reviewLink.findMany({
    where: { flowId: source.flowId, shotComments: { some: {} } },
    select: { episodeId: true },
  });
  const reviewed = new Set(links.map(({ episodeId }) => episodeId));
  for (const { episodeId } of source.episodes.filter((one) => reviewed.has(one.episodeId))) {
    const reviews = await readReviews(tx, source.flowId, episodeId);
    await writeReviews(tx, caller, { flowId, episodeId }, reviews);
  }
}

export const duplicateFlow = defineOperation(
  duplicateFlowContract,
  async (platform: Platform, call, input) => {
    const { db } = platform;
    const { caller } = call;
    const request = { ...input, operation: duplicateFlowContract.name };
    const found = await readFlow(db, caller, input.flowId);
    const current = startFlow(caller);
    const isRepeat = await findSave(db, caller, request);
    const ahead = isRepeat ? new Map<string, EpisodeCopy>() : await copyAhead(db, caller, found);
    return withStagedEpisodes(db, preparedIn(ahead.values()), (batch) =>
      commitFlow(platform, call, request, async (tx) => {
        const source = await readFlow(tx, caller, input.flowId);
        const name = input.name ?? withSuffix(source.name, ' (copy)');
        const copy = { ...current, ...flowContentSchema.parse(source), name };
        // Only a person can lock a design.
        if (caller.keyId) {
          copy.styleLocked = false;
          for (const entry of [...copy.characters, ...copy.locations, ...copy.props])
            entry.locked = false;
        }
        const series = await writeVersion(tx, call, current, copy);
        const episodes = await bringUpToDate(tx, caller, source, ahead);
        const saved = await storeEpisodes(tx, call, series, preparedIn(episodes), { batch });
        await copyReviews(tx, caller, source, saved.flowId);
        const ids = [
          STYLE_ID,
          ...locateEntries(FLOW_SHAPE, copy).keys(),
          ...source.episodes.map(({ episodeId }) => episodeId),
          ...episodes.flatMap(({ shotIds }) => shotIds),
        ];
        await copyCandidates(tx, source.flowId, saved.flowId, new Map(ids.map((id) => [id, id])));
        return { current, saved };
      }),
    );
  },
);
