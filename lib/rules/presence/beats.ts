// A scene's shots, each read by itself, and what they say of who is there when the scene opens.
import { isOffScreen, speechesOf } from '../episodes/dialogue';
import { titleCardOf } from '../episodes/title-card';
import { mapInSteps, type Steps } from '../steps';
import { isCrowd } from '../words/crowds';
import { setupOf } from './framing';
import { precedesVerb } from './phrases';
import { readAction, type Action } from './read-action';
import type { Roster } from './roster';
import type { Opening } from './scene-state';
import type { SceneWords, ShotWords, SpokenLine } from './track-scene';

export interface Beat {
  shot: ShotWords;
  action: Action;
  /** How much of `action.text` is the heading's. */
  lead: number;
  speeches: SpokenLine[];
  isTitleCard: boolean;
  isInsert: boolean;
}

const INSERT = /^(?:INSERT\b|ДЕТАЛЬ)/;
/** It is an entrance in a room, and an exit out of doors. */
const GOES_INDOORS =
  /\b(?:goes|go|runs?|heads?|hurr(?:y|ies)|walks?|storms?|slips?|ducks?) (?:back )?(?:inside|indoors|into the house)(?=$|[.,;!])/;
const LETS_IN = /\b(?:door (?:[a-z]+ )?opens?|knock)/;

/** "Mara and Pim" are two speakers. */
function linesOf(dialogue: string, { characterOf }: Roster): SpokenLine[] {
  if (!dialogue) return [];
  const isName = (name: string): boolean => characterOf(name) !== undefined;
  return speechesOf(dialogue, isName).flatMap(({ speaker, aside, text }) => {
    const isSeen = aside === '' || !isOffScreen({ speaker, aside, text });
    const lineOf = (name: string, isCharacter: boolean): SpokenLine => ({
      speaker: name,
      aside,
      text,
      isCharacter,
      isCrowd: !isCharacter && isCrowd(name),
      isSeen,
      to: [],
    });
    const parts = isName(speaker) ? [speaker] : speaker.split(/ and | ?[&/,] ?/i);
    return speaker && parts.every(isName)
      ? parts.map((part) => lineOf(characterOf(part) ?? part, true))
      : [lineOf(speaker, false)];
  });
}

/** Under the heading "MARA", the action may go on with "looks up". "MARA'S POV" leads into it too. */
function leadsInto(heading: string, action: string): boolean {
  return (
    /^(?!INT|EXT)./i.test(heading) && (/^\p{Ll}/u.test(action) || /\bP\.?O\.?V\b/.test(heading))
  );
}

const WRITING =
  /\b(?:written|writes|reads|says|inscribed|inscription|scrawled|printed|typed|note|message|letter)(?: [a-z]{1,12}){0,3}:/;

/** After "Inside is written:", names are words on a page, until someone acts or speaks again. */
function markWriting(beats: Beat[]): void {
  let isWriting = false;
  for (const { action, speeches } of beats) {
    const { text, terms } = action;
    const acts = terms.some(({ role, end }) => role === 'subject' && precedesVerb(text, end));
    isWriting &&= !acts && text !== '';
    const lead = text.includes(':') ? WRITING.exec(text) : null;
    for (const term of terms) {
      const isAfterLead = lead && term.start > lead.index && !precedesVerb(text, term.end);
      if (isWriting || (isAfterLead && term.kind === 'name')) term.sight = 'named';
    }
    if (lead && text.trimEnd().endsWith(':')) isWriting = true;
    if (speeches.length > 0) isWriting = false;
  }
}

export function* beatsOf(roster: Roster, { heading, shots }: SceneWords): Steps<Beat[]> {
  const beats = yield* mapInSteps(shots, (shot, index) => {
    const isTitleCard = titleCardOf(shot) !== undefined;
    const lead = index === 0 && leadsInto(heading, shot.action) ? `${heading} ` : '';
    const action = readAction(isTitleCard ? '' : lead + shot.action, roster.find);
    const isInsert =
      shot.action !== '' &&
      (INSERT.test(shot.action) || setupOf(shot.camera ?? '').size === 'Insert');
    // An insert holds a thing. Those whom it names are written or pictured there, unless they handle it.
    for (const term of isInsert ? action.terms : []) {
      const { role, end } = term;
      const acts = role === 'owner' || (role === 'subject' && precedesVerb(action.text, end));
      if (term.sight === 'shown' && !acts) term.sight = 'named';
    }
    for (const term of /^EXT\b/i.test(heading) ? action.terms : [])
      if (term.role === 'subject' && GOES_INDOORS.test(action.text.slice(term.end, term.clauseEnd)))
        term.move = 'exits';
    const speeches = linesOf(shot.dialogue, roster);
    return { shot, action, lead: lead.length, speeches, isTitleCard, isInsert };
  });
  markWriting(beats);
  return beats;
}

export function openingOf(roster: Roster, scene: SceneWords, beats: Beat[]): Opening {
  const listed = (scene.present ?? []).flatMap((name) => roster.characterOf(name) ?? []);
  const [inScene, met, speakers] = [new Set(listed), new Set(listed), new Set<string>()];
  const waiting: string[] = [];
  const meet = (name: string, wasThere: boolean): void => {
    if (wasThere && !met.has(name)) waiting.push(name);
    met.add(name);
  };
  beats.forEach(({ shot, action, lead, speeches }, index) => {
    for (const { kind, word, article, sight, move, start, end } of action.terms) {
      if (kind !== 'name' || sight === 'worn' || sight === 'named') continue;
      if (!article && end - start > 1 && sight !== 'absent') inScene.add(word);
      if (met.has(word)) continue;
      // Capitals bring someone in, as a door does.
      const isBroughtIn =
        index > 0 && /^\p{Lu}{2}/u.test(shot.action.slice(start - lead, end - lead));
      const hasCome = move === 'enters' || isBroughtIn || LETS_IN.test(action.text.slice(0, 200));
      meet(word, !article && !hasCome && (sight === 'shown' || sight === 'viewer'));
    }
    for (const { speaker, isCharacter, isSeen } of speeches) {
      if (!isCharacter) continue;
      inScene.add(speaker);
      speakers.add(speaker);
      meet(speaker, isSeen);
    }
  });
  return { listed, waiting, inScene, speakers, before: scene.before ?? [] };
}
