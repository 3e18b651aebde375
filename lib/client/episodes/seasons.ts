import type { EpisodeSummary } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';

export interface SeasonGroup {
  /** Empty for the episodes that are in no season. */
  id: string;
  name: string;
  episodes: EpisodeSummary[];
}

/** A place among the episodes: in that season, after that episode or else first. */
export interface EpisodeSlot {
  seasonId: string;
  afterId?: string;
}

/** Every season with its episodes, and then those of none, if there are any. */
export function groupBySeason({
  seasons,
  episodes,
}: Pick<Flow, 'seasons' | 'episodes'>): SeasonGroup[] {
  const loose = episodes.filter(({ season }) => !season);
  return [
    ...seasons.map((one) => ({
      ...one,
      episodes: episodes.filter(({ seasonId }) => seasonId === one.id),
    })),
    ...(loose.length > 0 ? [{ id: '', name: '', episodes: loose }] : []),
  ];
}

export function slotOf(groups: SeasonGroup[], episodeId: string): EpisodeSlot | undefined {
  for (const { id, episodes } of groups) {
    const index = episodes.findIndex((one) => one.episodeId === episodeId);
    if (index >= 0) return { seasonId: id, afterId: episodes[index - 1]?.episodeId };
  }
  return undefined;
}

/** Where an episode lands that moves by one place, which may be across a season's end. */
export function slotBeside(
  groups: SeasonGroup[],
  episodeId: string,
  step: -1 | 1,
): EpisodeSlot | undefined {
  const groupIndex = groups.findIndex(({ episodes }) =>
    episodes.some((one) => one.episodeId === episodeId),
  );
  const group = groups[groupIndex];
  if (!group) return undefined;
  const ids = group.episodes.map((one) => one.episodeId);
  const index = ids.indexOf(episodeId);
  if (ids[index + step])
    return { seasonId: group.id, afterId: ids[step < 0 ? index - 2 : index + 1] };
  const next = groups[groupIndex + step];
  return (
    next && { seasonId: next.id, afterId: step < 0 ? next.episodes.at(-1)?.episodeId : undefined }
  );
}

/** The series has one order for all its episodes, so the first of a season follows the seasons before. */
export function placementOf(
  groups: SeasonGroup[],
  episodeId: string | undefined,
  { seasonId, afterId }: EpisodeSlot,
): { season: string; afterEpisodeId: string } {
  const index = groups.findIndex(({ id }) => id === seasonId);
  const earlier = groups
    .slice(0, index < 0 ? undefined : index)
    .flatMap(({ episodes }) => episodes)
    .findLast((one) => one.episodeId !== episodeId);
  return { season: seasonId, afterEpisodeId: afterId ?? earlier?.episodeId ?? '' };
}
