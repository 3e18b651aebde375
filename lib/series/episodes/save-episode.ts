import { dequal } from 'dequal/lite';
import type { Queries } from '@/lib/platform/database/connection';
import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { boardOf } from '@/lib/rules/patches/stored-episode';
import { episodeWarnings, withWarnings } from '../approvals/approval-warnings';
import type { Flow } from '../flow.contract';
import { lockFlow } from '../read-flow';
import { commitEpisode } from './commit-episode';
import { editEpisode } from './edit-episode';
import { findEpisodeId } from './load-episode';
import { presentEpisode } from './read-episode';
import { saveEpisodeContract, type EpisodePatch } from './save-episode.contract';
import type { WrittenEpisode } from './write-episode';

function changedScenes({ current, saved }: WrittenEpisode): Set<string> {
  const before = new Map(boardOf(current).map((one) => [one.scene.id, one]));
  const changed = boardOf(saved).filter((one) => !dequal(one, before.get(one.scene.id)));
  return new Set(changed.map(({ scene }) => scene.id));
}

/** What a save changes, moves or removes says which episode is meant. `scenes` may be a new one's. */
async function episodeIdIn(
  tx: Queries,
  flow: Flow,
  patch: EpisodePatch,
): Promise<string | undefined> {
  const { shots = [], move = [], remove = [], newIds = [] } = patch;
  const parts = [...shots, ...move];
  const id = [...parts.flatMap((part) => [part.id, part.afterId]), ...remove].find(
    (one) => one && !newIds.includes(one),
  );
  return id && findEpisodeId(tx, flow, id.startsWith('scene_') ? 'scene' : 'shot', id);
}

export const saveEpisode = defineOperation(
  saveEpisodeContract,
  async (platform: Platform, call, input) => {
    const written = await commitEpisode(platform, call, input, async (tx) => {
      const flow = await lockFlow(tx, call.caller, input.seriesId);
      const episodeId = input.episodeId ?? (await episodeIdIn(tx, flow, input));
      return editEpisode(tx, call, flow, { ...input, episodeId });
    });
    const sceneIds = input.changedOnly ? changedScenes(written) : undefined;
    return withWarnings(
      await presentEpisode(platform.db, written.flow, written.saved, sceneIds),
      await episodeWarnings(platform.db, written.current, written.saved),
    );
  },
);
