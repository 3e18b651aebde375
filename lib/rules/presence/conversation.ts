// Whom each line of a scene is spoken to, and who is only at the other end of a call.
import type { Beat } from './beats';
import { crowdAfter } from './crowds';
import { lowerCased } from './read-action';
import type { Roster } from './roster';
import { distinct, MAX_NAMED, type SceneState } from './scene-state';
import type { SceneWords, ShotWords, SpokenLine } from './track-scene';

const TO_SELF =
  /\b(?:to (?:him|her|them)?self|to (?:the )?(?:camera|audience|no one|nobody)|sotto|under (?:his|her) breath|praying)\b|^aside$|自言自语|独白|про себя|aparte/;
const TO_THE_PUBLIC =
  /\b(?:(?:micro|mega)phone|bullhorn|loudhailer|tannoy|dictaphone|recorder|announcing|hawking|to (?:the )?(?:crowd|passers-?by|shoppers|customers))\b/;
const ASKS = /[?？]["”]?$/;
const TO_ALL = /\bto (?:all|everyone|everybody|both|the (?:room|group|others|class|crew))\b/;
const BEFORE_ADDRESSEE = /\b(?:to|at|and) (?:the )?$|[对對向]$/;
const BEFORE_CALLED =
  /(?:^|[,.!?，。] ?|\b(?:hey|hi|hello|oh|sorry|thanks|please) )(?:(?:mrs?|ms|dr)\.? )?$/i;
const ON_A_LINE = /\b(?:phone|radio|walkie|intercom|comms?|headset|mic|receiver)\b/;
const PHONE = String.raw`(?:(?:cell|tele|speaker|pay|mobile) ?)?phone|cell|receiver|handset|radio|walkie`;
const CALL = new RegExp(
  String.raw`\b(?:intercut|split[ -]screen|dials|speaker ?phone|(?:phone|video) call|(?:answers|picks up|grabs|lifts|snatches|cradles|into|on|over) (?:the |an? |his |her )?(?:${PHONE})|(?:${PHONE}) (?:rings|is ringing|(?:to|at) (?:his|her) ear))\b`,
);
const CUTS_BETWEEN = /\b(?:intercut|split[ -]screen)\b/;
const CALL_END =
  /\b(?:hangs up|hung up|line goes dead|dial tone|ends the call|(?:slams|puts) (?:down )?the (?:phone|receiver))\b/;
const VOICE_OVER = /\bv\.?o\b|voice[ -]?over|旁白|за кадром/i;
/** How many shots ahead an answer is looked for, and how many speakers are remembered. */
const REACH = 4;

export const isVoiceOver = ({ aside }: SpokenLine): boolean =>
  aside !== '' && VOICE_OVER.test(aside);

/** Whether a call is still going on after these shots, which end a scene. */
export function endsOnCall(shots: Pick<ShotWords, 'action' | 'dialogue'>[]): boolean {
  const last = shots
    .map(({ action, dialogue }) =>
      `${action} ${/\([^()]{0,80}\)/.exec(dialogue)?.[0] ?? ''}`.toLowerCase(),
    )
    .findLast((text) => CALL.test(text) || CALL_END.test(text));
  // A phone that only rings has not been answered.
  return last !== undefined && !CALL_END.test(last) && CALL.test(last.replace(/\bring/g, ''));
}

export class Conversation {
  /** The last line of each of the latest speakers, newest first. */
  #lines: SpokenLine[] = [];
  /** During a call that may be cut back and forth: those at the end where it began. */
  #callers?: string[];
  /** Those whom the scene's actions put in its place, though they may not be on the call. */
  readonly #inRoom: Set<string>;
  /** Those whom the latest action brought in or revealed, until someone has spoken. */
  #newcomers: string[] = [];
  #crowd?: string;

  constructor(
    private readonly roster: Roster,
    private readonly state: SceneState,
    private readonly beats: Beat[],
    { heading, before = [], isOnCall }: SceneWords,
  ) {
    const seen = beats.flatMap(({ action }) =>
      action.terms.flatMap(({ kind, sight, word }) =>
        kind === 'name' && sight === 'shown' ? word : [],
      ),
    );
    const speakers = beats.flatMap(({ speeches }) =>
      speeches.flatMap((one) => (one.isCharacter ? one.speaker : [])),
    );
    const people = distinct([...seen, ...speakers]);
    const far = isOnCall ? distinct(speakers).filter((name) => before.includes(name)) : [];
    const near = people.filter((name) => !far.includes(name));
    const cutsBetween =
      CUTS_BETWEEN.test(heading.toLowerCase()) ||
      beats.some(({ action }) => CUTS_BETWEEN.test(action.text));
    // A call that began in the scene before goes on with those who made it.
    const meet = ({ action: { terms } }: Beat): boolean =>
      [far, near].every((end) =>
        terms.some(({ word, sight }) => sight === 'shown' && end.includes(word)),
      );
    const goesOn =
      far.length > 0 && near.length > 0 && !far.includes(seen[0] ?? '') && !beats.some(meet);
    if (goesOn) this.#callers = near.slice(0, MAX_NAMED);
    else if (CALL.test(heading.toLowerCase())) this.#callers = [];
    // A script that marks the voice on the line leaves unmarked only those who are in the room.
    const lines = beats.flatMap(({ speeches }) => speeches);
    const marksVoices = lines.some(
      (one) => !one.isSeen && (isVoiceOver(one) || ON_A_LINE.test(one.aside.toLowerCase())),
    );
    const unmarked = marksVoices
      ? lines.flatMap(({ speaker, isSeen }) => (isSeen ? speaker : []))
      : [];
    const marked = new Set(lines.flatMap(({ speaker, isSeen }) => (isSeen ? [] : speaker)));
    const inRoom = [...seen, ...unmarked.filter((name) => !marked.has(name))];
    this.#inRoom = new Set(cutsBetween ? [] : goesOn ? near : inRoom);
  }

  /** Whether these people are at the other end of a call, and so not in the scene's place. */
  areElsewhere(names: string[]): boolean {
    const callers = this.#callers ?? [];
    return (
      callers.length > 0 &&
      names.length > 0 &&
      names.every((name) => !callers.includes(name) && !this.#inRoom.has(name))
    );
  }

  /** Whether these can be in one frame. */
  areTogether(names: string[]): boolean {
    const callers = this.#callers;
    if (names.some((name) => this.state.otherRooms.has(name))) return false;
    return !callers || names.every((name) => callers.includes(name));
  }

  /** Notes the start of a call, or its end. `shown` are those whom the shot's action shows. */
  followCall({ action, speeches }: Beat, shown: string[], entering: string[]): void {
    const { state } = this;
    const callers = this.#callers;
    if (callers && CALL_END.test(action.text)) {
      const isAtThisEnd = shown.length === 0 || shown.some((name) => callers.includes(name));
      // Whoever was at the other end is not in the room afterwards.
      for (const name of state.present)
        if (
          !shown.includes(name) &&
          state.here.includes(name) &&
          callers.includes(name) !== isAtThisEnd
        )
          state.leave(name);
      this.#callers = undefined;
    } else if (callers?.length) this.#callers = [...callers, ...entering].slice(-MAX_NAMED);
    else if (
      callers ||
      CALL.test(action.text) ||
      speeches.some(({ aside }) => aside && CALL.test(aside.toLowerCase()))
    ) {
      const speakers = speeches.flatMap(({ speaker, isSeen }) => (isSeen ? speaker : []));
      this.#callers = state.here.length > 0 ? state.here : speakers.slice(0, 1);
    }
  }

  /** Notes what an action changes for the lines after it. */
  followAction({ action: { text } }: Beat, newcomers: string[]): void {
    if (!text) return;
    this.#crowd = crowdAfter(text, this.#crowd);
    if (newcomers.length > 0 || this.state.last.said === undefined) this.#newcomers = newcomers;
  }

  /** Sets `line.to`. `actors` are those whom the action of its shot, the `index`th, shows. */
  address(line: SpokenLine, index: number, actors: string[]): void {
    if (!line.speaker) return;
    line.to = this.#stated(line, index) ?? this.#likely(line, index, actors);
    this.#newcomers = [];
    if (!line.isSeen && line.to.length === 0 && isVoiceOver(line)) return;
    const others = this.#lines.filter(({ speaker }) => speaker !== line.speaker);
    this.#lines = [line, ...others].slice(0, REACH);
  }

  #coming(index: number, shots: number): SpokenLine[] {
    const lines: SpokenLine[] = [];
    for (const { speeches } of this.beats.slice(index, index + shots))
      lines.push(...speeches.slice(0, REACH));
    return lines;
  }

  /** The one whom a line calls by name, as in "Come here, Pim." */
  #calledIn({ text, speaker }: SpokenLine): string | undefined {
    // Such a name ends at a mark, and most lines have none that does.
    if (!/(?:[A-Z][^ ]{0,30}[,.!?…—]|[^\0-\x7f])/.test(text) || !/[,!?，、]/.test(text))
      return undefined;
    return this.roster
      .find(text)
      .find(
        ({ value, start, end }) =>
          value !== speaker &&
          /^\P{Ll}/u.test(text.slice(start, end)) &&
          BEFORE_CALLED.test(text.slice(Math.max(0, start - 12), start)) &&
          /^(?:$|[,.!?…，、！？—])/.test(text.slice(end, end + 1)),
      )?.value;
  }

  /** By the line's own words. Undefined if they say nothing of it. */
  #stated(line: SpokenLine, index: number): string[] | undefined {
    const aside = lowerCased(line.aside);
    const { present } = this.state;
    if (TO_SELF.test(aside) || TO_THE_PUBLIC.test(aside)) return [];
    if (TO_ALL.test(aside)) return present.filter((name) => name !== line.speaker);
    const named = (aside ? this.roster.find(line.aside) : []).filter(({ start }) =>
      BEFORE_ADDRESSEE.test(aside.slice(0, start)),
    );
    if (named.length > 0) return distinct(named.map(({ value }) => value));
    if (/^to (?:the|an?) /.test(aside)) return [];
    const called = this.#calledIn(line);
    if (called && present.includes(called)) return [called];
    if (line.isSeen && ON_A_LINE.test(aside)) {
      const voices = [...this.#lines, ...this.#coming(index, REACH)].filter(
        ({ speaker, isCharacter }) => isCharacter && speaker !== line.speaker,
      );
      const voice = voices.find(({ speaker, isSeen }) => !isSeen || !this.areTogether([speaker]));
      return voice ? [voice.speaker] : [];
    }
    if (isVoiceOver(line) && !this.#callers) return [];
    return called ? [called] : undefined;
  }

  /** By the lines and the actions around it. Nobody where they point to several: a single is never wrong. */
  #likely({ speaker, text }: SpokenLine, index: number, shown: string[]): string[] {
    const { state } = this;
    const { subjects, said } = state.last;
    const chorus = this.#coming(index, 1).flatMap((one) => (one.text === text ? one.speaker : []));
    const speakers = [speaker, ...chorus, ''];
    const canListen = (name: string): boolean =>
      !speakers.includes(name) && !state.isAnimal(name) && !state.apart.has(name);
    const people = state.here.filter(canListen);
    const isOther = (one: SpokenLine): boolean => !one.isCrowd && !speakers.includes(one.speaker);
    const to = (one: SpokenLine): string[] => (one.isCharacter ? [one.speaker] : []);

    const newcomers = this.#newcomers.filter((name) => people.includes(name));
    if (newcomers.length === 1) return newcomers;

    const previous = this.#lines.find(
      (one) => isOther(one) && !state.gone.has(one.speaker) && !state.apart.has(one.speaker),
    );
    const isLatest = previous !== undefined && previous === this.#lines[0];
    const wasToSpeaker = previous?.to.length === 0 || previous?.to.includes(speaker) === true;
    if (isLatest && wasToSpeaker && ASKS.test(previous.text)) return to(previous);

    const actors = distinct([...shown, ...(said === undefined ? subjects : [])]).filter((name) =>
      people.includes(name),
    );
    const isReply = isLatest && (said !== undefined || (!previous.isSeen && actors.length === 0));
    if (this.#crowd && !isReply && actors.length === 0 && text.endsWith('!')) return [];

    // Someone who has not been shown is there only if they answer before anything else happens.
    const answersAtOnce = !this.beats[index + 1]?.action.text;
    const answerIn = (shots: number): SpokenLine | undefined => {
      const one = this.#coming(index, shots).find((line) => isOther(line) && line.isSeen);
      if (!one?.isCharacter || people.includes(one.speaker)) return one;
      const isThere =
        state.present.includes(one.speaker) ||
        state.apart.has(one.speaker) ||
        state.otherRooms.has(one.speaker);
      return isThere && shots === 2 && answersAtOnce ? one : undefined;
    };
    const next = answerIn(2);
    if (next && (!isReply || next.speaker === previous.speaker || ASKS.test(text))) return to(next);
    if (isReply) {
      // Between two other speakers, only being spoken to tells which of them is answered.
      const isSure = next ? previous.to.includes(speaker) : wasToSpeaker || people.length < 2;
      return isSure ? to(previous) : [];
    }
    if (actors.length > 0) return actors.length === 1 ? actors : [];
    const own = this.#lines[0]?.speaker === speaker ? this.#lines[0].to : [];
    if (own.length === 1 && people.includes(own[0]!)) return own;
    const partner = (wasToSpeaker ? previous : undefined) ?? answerIn(REACH);
    if (partner) return to(partner);
    return people.length === 1 ? people : [];
  }
}
