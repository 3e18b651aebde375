// Where a shot's cast and its words disagree, or the words leave a doubt.
import { inWords } from '../list-in-words';
import { setupOf } from './framing';
import type { CAST_NOTE_CODES } from './note-codes';
import type { Absence, Presence } from './track-scene';

export interface CastNote {
  code: (typeof CAST_NOTE_CODES)[number];
  /** Whom it is about. For a pronoun that fits nobody, the pronoun. */
  name: string;
  message: string;
  /** Who else a doubtful pronoun may be. */
  others?: string[];
}

export interface CastShot {
  cast: string[];
  camera: string;
  /** Nobody has chosen its cast. */
  isCastByWords: boolean;
}

const WHY_UNSEEN: Record<Absence, string> = {
  absent: 'the action says that they are not there',
  left: 'has left the scene',
  named: 'is only spoken of',
  heard: 'is only heard',
  viewer: 'the shot is their own point of view',
};
const MAX_OTHERS = 3;

function speakerNotes({ speeches, shown }: Presence, cast: string[]): CastNote[] {
  const lines = speeches.filter(
    ({ speaker, isSeen }) => speaker && isSeen && !cast.includes(speaker),
  );
  return [...new Map(lines.map((line) => [line.speaker, line])).values()].flatMap(
    ({ speaker: name, isCharacter, isCrowd }) => {
      // A speaker is out of their own point of view and out of an insert, and a crowd is nobody's to cast.
      if (isCharacter ? !shown.includes(name) : isCrowd) return [];
      const message = isCharacter
        ? `${name} speaks, but is not in this shot's cast. Add them, or mark the line (O.S.).`
        : `${name} speaks, but is no character of the series.`;
      return { code: 'speaker_not_in_cast', name, message };
    },
  );
}

/** Those whom the action shows beyond doubt, and whom the frame should hold. */
function missingFrom(presence: Presence, { cast, camera, isCastByWords }: CastShot): string[] {
  const { references, shown, doubts } = presence;
  const { size = '' } = setupOf(camera);
  const holdsAny = shown.some((name) => cast.includes(name));
  // Someone who frames closely may leave others out.
  if (!isCastByWords && (size === 'Insert' || (holdsAny && /close-up/i.test(size)))) return [];
  const isSure = ({ kind, names }: Presence['references'][number]): boolean =>
    kind === 'name' ||
    (kind === 'pronoun' ? !doubts.some(({ name }) => name === names[0]) : cast.length === 0);
  const named = references
    .filter((one) => one.isShown && isSure(one))
    .flatMap(({ names }) => names);
  return shown.filter((name) => named.includes(name) && !cast.includes(name));
}

function extraNotes(
  { unseen, present, shown, cast: byWords }: Presence,
  { cast, isCastByWords }: CastShot,
  missing: string[],
): CastNote[] {
  // Anyone may be put in the background, but not in place of all whom the words are about.
  const isOtherCast = missing.length > 0 && !shown.some((name) => cast.includes(name));
  // An edit to an earlier shot may have put someone else in the place of one whom the rules cast.
  const instead = isCastByWords ? byWords.filter((name) => !cast.includes(name)) : [];
  return cast.flatMap((name) => {
    const how = unseen.get(name);
    const isReplaced = instead.length > 0 && !present.includes(name) && !byWords.includes(name);
    const others = inWords(isOtherCast ? missing : instead);
    const why = how ? WHY_UNSEEN[how] : (isOtherCast || isReplaced) && `the words show ${others}`;
    const isFine = (how === 'named' || how === 'heard') && present.includes(name) && !isOtherCast;
    if (!why || isFine) return [];
    return {
      code: 'cast_not_in_words',
      name,
      message: `${name} is in this shot's cast, but ${why}.`,
    };
  });
}

function doubtNotes({ doubts }: Presence, cast: string[]): CastNote[] {
  const notes = doubts.map(({ word, name, others }): CastNote => {
    const code = 'cast_in_doubt';
    if (!name)
      return {
        code,
        name: word,
        message: `“${word}” fits nobody in this scene. Name them, or choose the cast.`,
      };
    const people = [name, ...others];
    const taken = people.find((one) => cast.includes(one));
    const rest = people.filter((one) => one !== taken).slice(0, MAX_OTHERS);
    const either = rest.join(' or ');
    const message = taken
      ? `“${word}” is taken to be ${taken}, but may be ${either}.`
      : `“${word}” may be ${either}, who are not in this shot's cast.`;
    return { code, name: taken ?? word, message, others: rest };
  });
  return [...new Map(notes.toReversed().map((note) => [note.name, note])).values()];
}

export function castNotes(presence: Presence, shot: CastShot): CastNote[] {
  const { cast } = shot;
  const speakers = speakerNotes(presence, cast);
  const missing = missingFrom(presence, shot);
  return [
    ...speakers,
    ...missing
      .filter((name) => speakers.every((note) => note.name !== name))
      .map((name): CastNote => ({
        code: 'named_not_in_cast',
        name,
        message: `The action shows ${name}, who is not in this shot's cast.`,
      })),
    ...extraNotes(presence, shot, missing),
    ...doubtNotes(presence, cast),
  ];
}
