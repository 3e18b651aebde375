import { isDeepStrictEqual } from 'node:util';
import type { Directory } from '@/lib/flows/episodes/directory';
import { shotNumber } from '@/lib/flows/episodes/episode.contract';
import { showShot } from '@/lib/flows/episodes/show-parts';
import { boardOf, type StoredEpisode, type StoredShot } from '@/lib/flows/episodes/stored-episode';
import type { ImportedEpisode, ShotChange } from '../import-file.contract';
import { cutTo } from '../scripts/text';
import { shownText } from './old-draft';
import type { EpisodePlan } from './plan-episodes';

const MAX_LISTED_CHANGES = 200;
const MAX_QUOTED = 400;

function numbered(episode: StoredEpisode): Map<string, { shot: StoredShot; number: string }> {
  return new Map(
    boardOf(episode).flatMap(({ shots }, sceneIndex) =>
      shots.map((shot, index) => [shot.id, { shot, number: shotNumber(sceneIndex, index) }]),
    ),
  );
}

function revisionOf(
  directory: Directory,
  { current, edited }: EpisodePlan,
): ImportedEpisode['revision'] {
  const [before, after] = [numbered(current), numbered(edited)];
  const quote = (shot: StoredShot): string => cutTo(shownText(directory, shot), MAX_QUOTED);
  const listed = (change: ShotChange['change'], shot: StoredShot, number: string): ShotChange => ({
    change,
    number,
    text: quote(shot),
    hasFrame: shot.frameUri !== '',
  });
  const removed = [...before.values()].filter(({ shot }) => !after.has(shot.id));
  const differing = [...after.values()].flatMap(({ shot, number }) => {
    const old = before.get(shot.id)?.shot;
    if (!old) return listed('added', shot, number);
    const isSame = isDeepStrictEqual({ ...old, scene: shot.scene }, shot);
    return isSame ? [] : { ...listed('changed', shot, number), before: quote(old) };
  });
  const added = differing.filter(({ change }) => change === 'added').length;
  return {
    kept: after.size - differing.length,
    changed: differing.length - added,
    added,
    removed: removed.length,
    // What would be lost matters most, so it is never the part that is cut off.
    shots: [
      ...removed.map(({ shot, number }) => listed('removed', shot, number)),
      ...differing,
    ].slice(0, MAX_LISTED_CHANGES),
  };
}

export function reportEpisode(
  directory: Directory,
  plan: EpisodePlan,
  showShots = false,
): ImportedEpisode {
  const { current, edited, season, change } = plan;
  const scenes = boardOf(edited).map(({ scene, shots }) => {
    const shown = shots.map((shot) => showShot(directory, scene, shot));
    return {
      heading: scene.heading,
      location: directory.nameOf(scene.location),
      cast: [...new Set(shown.flatMap(({ cast }) => cast.map(({ name }) => name)))],
      shotCount: shots.length,
      shots: showShots ? shown : undefined,
    };
  });
  return {
    episodeId: current.version > 0 ? current.episodeId : undefined,
    title: edited.title,
    season:
      directory.flow.seasons.find(({ id }) => id === edited.season)?.name ??
      season.replace(/^\d+$/, 'Season $&'),
    change,
    shotCount: edited.shots.length,
    durationMs: edited.shots.reduce((sum, { durationMs }) => sum + durationMs, 0),
    scenes,
    revision: change === 'added' || change === 'locked' ? undefined : revisionOf(directory, plan),
  };
}
