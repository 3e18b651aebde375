// What earlier shots of a scene leave standing. A line of dialogue alone says nothing of it.
import { titleCardOf } from '@/lib/rules/episodes/title-card';
import { inWords } from '@/lib/rules/list-in-words';
import { CROWD, crowdAfter } from '@/lib/rules/presence/crowds';
import type { Presence } from '@/lib/rules/presence/track-scene';
import { mapInSteps, type Steps } from '@/lib/rules/steps';
import { deedsIn, sentencesIn, type Deed, type Sentence } from './deeds';

/** A sentence for a prompt, and the characters whom it names. */
export interface Carried {
  text: string;
  people: string[];
}

export interface Ongoing {
  /** How those in the frame sit, kneel or work. */
  postures: Carried[];
  /** What a speaker has just done, or what a pronoun of the action points back to. */
  justBefore: Carried[];
  /** By name, the phone or radio that someone is on. */
  devices: Map<string, string>;
  /** The extras who fill the place, as in "shoppers". */
  crowd?: string;
}

/** A longer clause is an event of its own, and would be drawn in place of the shot's. */
const MAX_CARRIED_LENGTH = 160;
/** After more shots than this, a look or a gesture is over. */
const FRESH_SHOTS = 2;

const anyVerb = (start: string, list: string): RegExp =>
  new RegExp(String.raw`${start}(?:\w+ly )?(?:${list.trim().split(/\s+/).join('|')})\b`, 'i');

/** It must be the clause's last verb: whoever "kneels and runs off" does not kneel. */
const POSTURE = anyVerb(
  String.raw`(?:^|\b(?:and|then) )`,
  String.raw`sits? kneels? lies? crouch(?:es)? squats? leans?(?!\s(?:in|forward|closer|over|toward))
  perch(?:es)? slumps? sprawls? lounges? hides? huddles? crawls?\sunder drives? rides? steers?
  stands?\s(?:at|by|behind|in|on|beside) kneads? works? types? sews? knits? stirs? chops? washes
  (?:is|are)\s(?:seated|slumped|sprawled|perched|huddled|tied|(?:sitt|kneel|ly|crouch|lean|hid|driv|rid|stand|work|typ|cook|wash)ing)`,
);
const GOES_ON =
  /\b(?:and|then) (?:\w+ly )?(?:stands?|gets?|rises?|runs?|walks?|goes|jumps?|leaps?|leaves?)\b/i;
/** These leave a posture as it is. Any other verb may have ended it. */
const GESTURE = anyVerb(
  '^',
  String.raw`smiles? grins? laughs? nods? shrugs? sighs? frowns? looks? glances? stares? glares? blinks?
  winces? flinch(?:es)? swallows? hesitates? freezes? watch(?:es)? listens? shakes? sips? drinks? eats?
  yawns? points? lowers? raises? studies considers? thinks? waits? gasps? wipes? rubs? reads? opens?\s\w+\s(?:eyes|mouth)
  rolls?\s\w+\seyes turns?\sto (?:starts?|begins?)\sto\s(?:laugh|cry) is\s(?:cry|smil|laugh)ing cries
  pours? writes? taps? lights? switch(?:es)? reach(?:es)? holds? checks? hands? pass(?:es)?\s\w+\s(?:the|an?)`,
);
/** These move nobody whom they are done to. */
const ADDRESSES = anyVerb(
  '^',
  'hands? gives? offers? shows? pass(?:es)? sees? notices? joins? approach(?:es)?',
);
const NEAR = /\b(?:between|behind|beside|near|above|around|opposite|past|towards?|to|at|of) $/i;
/** Whoever speaks is not leaving any more, clothes may have changed, and "it" would be a riddle. */
const NOT_CARRIED =
  /^(?:\w+ly )?(?:exits?|leaves?|is gone|says?|speaks?|asks?|replies)\b|\b(?:wears?|wearing|dressed|changes? (?:into|back))\b|^(?:\S+ ){1,2}(?:it|one|them)\b/i;

/** In a parenthetical. */
const MOVES =
  /\b(?:sit|stand|ris|get|jump|leap|walk|run|cross|go|leav|exit|pac|kneel)(?:e?s|t?ing|ning)\b/i;

const DEVICE = /\b(?:(?:cell|tele)?phone|radio|walkie(?:-talkie)?|intercom|headset)\b/i;
const TAKES_A_CALL =
  /\b(?:answers|dials|(?:speaks|talks|whispers|shouts) into)\b|\bon the phone\b|\bpicks up the phone\b/i;
const HANGS_UP = /\bhangs? up\b|\bends the call\b|\bline goes dead\b/i;

const POINTS_BACK = /\b(?:it|they|them|he|she|him)\b/gi;

type Dated = Deed & { at: number };

const NEEDS_BOTH =
  /\b(?:and|then|each other|one another|together|side by side|their|facing|opposite)\b/i;

/** "Mara and Pim sit" would put Pim into Mara's close-up, so there it is "Mara sits". */
function carried({ subjects, words, people }: Deed, cast: string[]): Carried[] {
  const shown = subjects.filter((name) => cast.includes(name));
  const isOneOfSeveral = shown.length === 1 && subjects.length > 1;
  if (isOneOfSeveral && (!POSTURE.test(words) || NEEDS_BOTH.test(words))) return [];
  const agreeing = isOneOfSeveral ? words.replace(/\b\w+(?<!ly)\b/, inTheSingular) : words;
  const others = people.filter((name) => !subjects.includes(name));
  return [{ text: `${inWords(shown)} ${agreeing}.`, people: [...shown, ...others] }];
}

function inTheSingular(verb: string): string {
  if (verb === 'are') return 'is';
  return verb.endsWith('s') ? verb : verb + (/[cs]h$/.test(verb) ? 'es' : 's');
}

/** Whether the first sentence has a pronoun that means no character. */
function pointsBack(action: string, { end, references }: Sentence, hasProps: boolean): boolean {
  return [...action.slice(0, Math.min(end, MAX_CARRIED_LENGTH)).matchAll(POINTS_BACK)].some(
    ({ 0: word, index }) =>
      !references.some(({ start }) => start === index) && !(hasProps && /^it$/i.test(word)),
  );
}

class SceneMemory {
  private readonly postures = new Map<string, Deed | undefined>();
  private readonly latest = new Map<string, Dated | undefined>();
  private readonly devices = new Map<string, string>();
  private crowd: string | undefined;
  private lastSentence: (Carried & { at: number }) | undefined;

  read({ action, props }: ShotWords, presence: Presence, at: number): Ongoing {
    const { cast, present, speeches, references } = presence;
    const sentences = sentencesIn(action, references);
    const justBefore = sentences[0]
      ? this.antecedent(pointsBack(action, sentences[0], props.length > 0), cast, at)
      : this.latestOfSpeakers(presence, at);
    const { crowd } = this;
    const before = cast.map((name) => this.postures.get(name));
    for (const sentence of sentences) this.remember(action, sentence, at);
    for (const { speaker, aside, isSeen, to } of speeches) {
      if (isSeen && MOVES.test(aside)) this.postures.delete(speaker);
      const [device] = (isSeen && DEVICE.exec(aside)) || [];
      if (device) this.devices.set(speaker, device.toLowerCase());
      else if (isSeen && to.some((name) => present.includes(name))) this.devices.delete(speaker);
    }

    // A posture that this shot's own action sets or ends is left to that.
    const postures = cast.flatMap((name, index) => {
      const posture = this.postures.get(name);
      return posture && before[index] && posture.subjects === before[index].subjects ? posture : [];
    });
    const isAllHere = ({ people }: Carried): boolean =>
      people.every((one) => present.includes(one));
    return {
      postures: postures.flatMap((deed) => carried(deed, cast)).filter(isAllHere),
      justBefore: justBefore.filter(isAllHere),
      devices: new Map(
        cast.map((name) => [name, this.devices.get(name) ?? (presence.isOnCall ? 'phone' : '')]),
      ),
      crowd: this.crowd && !CROWD.test(action) ? crowd : undefined,
    };
  }

  private antecedent(isWanted: boolean, cast: string[], at: number): Carried[] {
    const last = this.lastSentence;
    const fits = last && at === last.at + 1 && last.people.every((one) => cast.includes(one));
    return isWanted && fits ? [last] : [];
  }

  private latestOfSpeakers({ cast, speeches }: Presence, at: number): Carried[] {
    return cast.flatMap((name) => {
      const deed = this.latest.get(name);
      const speaks = speeches.some(({ speaker }) => speaker === name);
      return deed && speaks && at - deed.at <= FRESH_SHOTS ? carried(deed, cast) : [];
    });
  }

  private remember(action: string, sentence: Sentence, at: number): void {
    const text = action.slice(sentence.start, sentence.end).replace(/ \([^()]*\)/g, '');
    const people = sentence.references.flatMap(({ names }) => names);
    const before = this.lastSentence?.text ?? '';
    this.lastSentence = text.length <= MAX_CARRIED_LENGTH ? { text, people, at } : undefined;
    this.crowd = crowdAfter(text, this.crowd);
    if (HANGS_UP.test(text)) this.devices.clear();

    const deeds = deedsIn(action, sentence);
    // Whoever is dragged or pushed may have moved.
    const isCalm =
      deeds.length > 0 &&
      deeds.every(
        ({ words }) => GESTURE.test(words) || ADDRESSES.test(words) || POSTURE.test(words),
      );
    for (const { names, role, isShown, start } of isCalm ? [] : sentence.references) {
      const isLandmark = NEAR.test(action.slice(Math.max(0, start - 10), start));
      if (role === 'object' && isShown && !isLandmark)
        for (const name of names) this.postures.delete(name);
    }

    for (const deed of deeds) {
      const { words } = deed;
      const isCarried =
        words !== '' && words.length <= MAX_CARRIED_LENGTH && !NOT_CARRIED.test(words);
      const isPosture = isCarried && POSTURE.test(words) && !GOES_ON.test(words);
      const [device] = (TAKES_A_CALL.test(words) && DEVICE.exec(`${words} ${before}`)) || [];
      for (const name of deed.subjects) {
        const held =
          GESTURE.test(words) && !GOES_ON.test(words) ? this.postures.get(name) : undefined;
        // The gesture may end what went with the posture, as in "stands at the block, chopping".
        const plain = held && { ...held, words: held.words.split(',')[0] ?? '' };
        this.postures.set(name, isPosture ? deed : plain);
        this.latest.set(name, isCarried && !isPosture ? { ...deed, at } : undefined);
        if (device) this.devices.set(name, device.toLowerCase());
      }
    }
  }
}

interface ShotWords {
  action: string;
  camera?: string;
  prompt?: string;
  props: string[];
}

/** For each shot of a scene. It reads English, and in other languages carries only the latest clause. */
export function ongoingIn(shots: ShotWords[], presences: Presence[]): Steps<Ongoing[]> {
  let memory = new SceneMemory();
  return mapInSteps(shots, (shot, at) => {
    // Time passes behind a title card, and its words are nobody's deed.
    const isCard = titleCardOf(shot) !== undefined;
    if (isCard) memory = new SceneMemory();
    return memory.read(isCard ? { ...shot, action: '' } : shot, presences[at]!, at);
  });
}
