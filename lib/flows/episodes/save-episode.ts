import { isDeepStrictEqual } from 'node:util';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { lockFlow } from '../read-flow';
import { commitEpisode } from './commit-episode';
import { editEpisode } from './edit-episode';
import { findEpisodeId } from './load-episode';
import { presentEpisode } from './read-episode';
import { saveEpisodeContract } from './save-episode.contract';
import { boardOf } from './stored-episode';
import type { WrittenEpisode } from './write-episode';

function changedScenes({ current, saved }: WrittenEpisode): Set<string> {
  const before = new Map(boardOf(current).map((one) => [one.scene.id, one]));
  const changed = boardOf(saved).filter((one) => !isDeepStrictEqual(one, before.get(one.scene.id)));
  return new Set(changed.map(({ scene }) => scene.id));
}

export const saveEpisode = defineOperation(
  saveEpisodeContract,
  async (platform: Platform, call, input) => {
    const written = await commitEpisode(platform, call, input, async (tx) => {
      const flow = await lockFlow(tx, call.caller, input.seriesId);
      // A shot's id says which episode is meant.
      const shotId = input.shots?.[0]?.id;
      const episodeId =
        input.episodeId ?? (shotId && (await findEpisodeId(tx, flow, 'shot', shotId)));
      return editEpisode(tx, call, flow, { ...input, episodeId });
    });
    const sceneIds = input.changedOnly ? changedScenes(written) : undefined;
    return presentEpisode(platform.db, written.flow, written.saved, sceneIds);
  },
);
