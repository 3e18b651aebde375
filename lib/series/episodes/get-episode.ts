import { defineOperation } from '@/lib/platform/define-operation';
import type { Platform } from '@/lib/platform/platform';
import { withComments } from '../approvals/shot-replies';
import { viewFlow } from '../read-flow';
import { readVersion } from '../versions/read-version';
import { getEpisodeContract } from './get-episode.contract';
import { chooseEpisodeId, findSceneId, loadEpisode } from './load-episode';
import { presentEpisode } from './read-episode';

export const getEpisode = defineOperation(
  getEpisodeContract,
  async ({ db }: Platform, { caller }, { seriesId, sceneId, version, ...input }) => {
    const flow = await viewFlow(db, seriesId, caller);
    const episodeId = await chooseEpisodeId(db, flow, input.episodeId, sceneId);
    const newest = await loadEpisode(db, flow, episodeId, { orRemoved: true });
    const episode = await readVersion(db, newest, version ?? newest.version);
    const sceneIds = sceneId ? new Set([findSceneId(episode, sceneId)]) : undefined;
    return withComments(db, episode, await presentEpisode(db, flow, episode, sceneIds));
  },
);
