// The edits that answer the notes on a shot's cast.
import { MAX_IN_A_SHOT } from '@/lib/rules/limits';
import { inWords } from '@/lib/rules/list-in-words';
import { findByName } from '@/lib/rules/names';
import type { ContinuityNote, Shot } from '@/lib/series/episodes/episode.contract';
import { changeShot, type BoardChange } from './shot-edits';

export interface CastMend {
  label: string;
  /** For a card, which has little room. */
  shortLabel: string;
  change: BoardChange;
}

function recast(shot: Shot, added: string[], removed: string[]): CastMend {
  const staying = shot.cast.filter(({ name }) => !removed.includes(name));
  const shortLabel =
    added.length === 0
      ? `Take ${inWords(removed)} out`
      : removed.length === 0
        ? `Add ${inWords(added)}`
        : `Cast ${inWords([...staying.map(({ name }) => name), ...added])}`;
  const change = changeShot(shot.id, ({ cast }) => ({
    cast: [
      ...cast.filter(({ name }) => !removed.includes(name)),
      ...added.flatMap((name) => (findByName(cast, name) ? [] : { name })),
    ].slice(0, MAX_IN_A_SHOT),
  }));
  const label = removed.length === 0 ? `${shortLabel} to the shot` : shortLabel;
  return { label, shortLabel, change };
}

/** First the one edit that makes the cast agree with the words, then one for each reading of a doubt. */
export function castMends(
  shot: Shot,
  notes: ContinuityNote[],
  characters: { name: string }[],
): CastMend[] {
  const isCast = (name: string): boolean => shot.cast.some((one) => one.name === name);
  const about = (...codes: ContinuityNote['code'][]): string[] =>
    notes.flatMap(({ code, name }) => (codes.includes(code) ? name : []));
  // Notes come with the studio's answer, so one may be mended already.
  const added = about('speaker_not_in_cast', 'named_not_in_cast').filter(
    (name) => !isCast(name) && findByName(characters, name),
  );
  const removed = about('cast_not_in_words').filter(isCast);
  const readings = notes.flatMap(({ name, others = [] }) =>
    others
      .filter((other) => !isCast(other))
      .map((other) => ({
        ...recast(shot, [other], [name]),
        label: `It is ${other}`,
        shortLabel: `It is ${other}`,
      })),
  );
  const all =
    added.length + removed.length > 0 ? [recast(shot, added, removed), ...readings] : readings;
  return all.filter(({ label }, at) => all.findIndex((one) => one.label === label) === at);
}
