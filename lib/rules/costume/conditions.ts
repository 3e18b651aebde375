// What a sentence of the action says of the state that someone is in, such as "soaked".
import { isClothing, isFeature } from '../words/spaced-words';
import {
  ABROAD,
  BANDAGES,
  END,
  ENDS,
  ENDS_ANYONES,
  PLUNGE,
  POURS,
  SOAKS,
  SPRAYS,
  STATE,
  STATE_ABROAD,
  STATES,
  STUFF_ON,
  WOUND,
  type ConditionKind,
} from './condition-phrases';
import { OTHER_SUBJECT, saidOf } from './said-of';
import {
  adjoining,
  isUnreal,
  namedAt,
  nearestTo,
  subjectAt,
  whoseAt,
  type Sentence,
} from './whose';

export interface ConditionChange {
  kind: ConditionKind;
  /** How the prompt says it. Empty where the condition ends. */
  words: string;
  who: string[];
  at: number;
  /** This shot shows the cause, so the condition starts with the next. */
  isCause?: boolean;
}

function statesIn(sentence: Sentence): ConditionChange[] {
  return [...sentence.text.matchAll(STATE)].flatMap((found) => {
    const word = found[0].toLowerCase().replace('bleeds', 'bleeding');
    const last = word.slice(word.lastIndexOf(' ') + 1);
    const [listed = 'wet'] = STATES.find((_, at) => found[at + 1]) ?? [];
    const kind = /bandages/.test(word)
      ? 'bandaged'
      : /blood|bruises|cuts|scratches/.test(word)
        ? 'hurt'
        : listed;
    // Tattoos and freckles are no passing state, and "dripping with sarcasm" is none at all.
    if (
      (listed === 'dirty' && isFeature(last)) ||
      (word === 'dripping' && sentence.text.startsWith(' with', found.index + 8))
    )
      return [];
    const said = saidOf(sentence, kind, found[0], found.index);
    // Only clothes are torn.
    if (
      !said ||
      (/^(?:torn|ripped|in tatters)$/.test(word) && !said.words.split(' ').some(isClothing))
    )
      return [];
    const words = said.words
      .toLowerCase()
      .replace('bleeds', 'bleeding')
      .replace(/\b(?:his|her) /g, 'the ')
      .replace(/dripping$/, 'dripping wet');
    return { kind, who: said.who, words, at: found.index };
  });
}

function causesIn(sentence: Sentence): ConditionChange[] {
  const all = (
    pattern: RegExp,
    read: (found: RegExpExecArray, end: number) => Omit<ConditionChange, 'at'>,
  ): ConditionChange[] =>
    [...sentence.text.matchAll(pattern)].map((found) => ({
      ...read(found, found.index + found[0].length),
      at: found.index,
    }));
  const isThing = (end: number): boolean =>
    /^(?:(?:his|her|their)|\w+['’]s) (?!hair|head|clothes|to |from |and |through|in |with )\w/i.test(
      sentence.text.slice(end, end + 40),
    );
  return [
    ...all(PLUNGE, ({ 1: mud, index }) => ({
      kind: mud ? 'dirty' : 'wet',
      words: mud ? 'muddy' : 'soaked',
      who:
        adjoining(sentence, index) ??
        (/\b(?:and|then) $/.test(sentence.text.slice(0, index).slice(-6)) &&
        !/\bit\b/i.test(sentence.text)
          ? subjectAt(sentence, index)
          : []),
      isCause: true,
    })),
    ...all(SOAKS, (_, end) => ({
      kind: 'wet',
      words: 'soaked',
      who: isThing(end) ? [] : namedAt(sentence, end),
    })),
    ...[SPRAYS, POURS].flatMap((pattern) =>
      all(pattern, ({ 1: stuff = '' }, end) => ({
        kind: stuff === 'water' ? 'wet' : stuff === 'blood' ? 'hurt' : 'dirty',
        words: stuff === 'water' ? 'soaked' : `covered in ${stuff}`,
        who: isThing(end) ? [] : namedAt(sentence, end),
      })),
    ),
    ...all(BANDAGES, ({ 1: part }, end) => ({
      kind: 'bandaged',
      words: `${part ?? ''} bandaged`.trim().toLowerCase(),
      who: namedAt(sentence, end),
    })),
    ...all(WOUND, ({ 0: words, 1: bandage, index }) => ({
      kind: bandage ? 'bandaged' : 'hurt',
      words: words.toLowerCase().replace(/\b(?:his|her) /, 'the '),
      who: whoseAt(sentence, index),
    })),
    ...all(STUFF_ON, ({ 1: stuff = '', 2: part, index }, end) => ({
      kind: /blood/i.test(stuff) ? 'hurt' : 'dirty',
      words: `${stuff} on the ${part}`.toLowerCase(),
      who:
        /\b(?:wip|wash|brush|scrub|rins|shak|dust|clean|drain)\w* (?:the )?$/i.test(
          sentence.text.slice(0, index).slice(-20),
        ) || /drain|rush/.test(sentence.text.slice(index, end))
          ? []
          : namedAt(sentence, end),
    })),
  ];
}

/** `cast` are those in the shot. */
export function conditionChangesIn(sentence: Sentence, cast: string[]): ConditionChange[] {
  const { text } = sentence;
  const ends = [...text.matchAll(END)].flatMap((found) => {
    const [kinds = []] = ENDS.find((_, at) => found[at + 1]) ?? [];
    const end = found.index + found[0].length;
    // "Wipes the mud from Pim's face" cleans Pim.
    const owner = /(?:off|from|blood)$/.test(found[0])
      ? namedAt(sentence, end + (text.startsWith(' from ', end) ? 6 : 1))
      : [];
    const isOfThing =
      OTHER_SUBJECT.test(text.slice(0, found.index).slice(-80)) ||
      (/^(?:dry|clean)$/i.test(found[0]) &&
        /\b(?:mouth|throat|voice|eyes|lips|tone) (?:is |are )?$/.test(
          text.slice(0, found.index).slice(-20),
        ));
    const who = isOfThing
      ? []
      : owner.length > 0
        ? owner
        : /[^\0-\x7f]/.test(found[0])
          ? nearestTo(sentence, found.index)
          : whoseAt(sentence, found.index);
    return kinds.map((kind) => ({ kind, words: '', who, at: found.index, end }));
  });
  const abroad = [...text.matchAll(STATE_ABROAD)].map((found) => ({
    kind: ABROAD.find((_, at) => found[at + 1])?.[0] ?? 'wet',
    words: found[0].toLowerCase(),
    who: nearestTo(sentence, found.index),
    at: found.index,
  }));
  const anyones = ENDS_ANYONES.flatMap(([kind, pattern]) => {
    const at = text.search(pattern);
    const owner = sentence.refs.findLast(({ end }) => end <= at)?.who();
    return at < 0 ? [] : { kind, words: '', who: owner ?? cast, at, end: at + 30 };
  });
  const starts = [...statesIn(sentence), ...causesIn(sentence), ...abroad].filter(
    ({ at }) => ![...ends, ...anyones].some((one) => one.at <= at && at < one.end),
  );
  return [...starts, ...ends, ...anyones]
    .filter(({ who, at }) => who.length > 0 && !isUnreal(sentence, at))
    .sort((a, b) => a.at - b.at);
}
