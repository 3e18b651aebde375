// What a sentence of the action says of the state that someone is in, such as "soaked".
import { isClothing, isFeature } from '../words/spaced-words';
import {
  adjoining,
  isUnreal,
  namedAt,
  nearestTo,
  subjectAt,
  whoseAt,
  type Sentence,
} from './whose';

export type ConditionKind = 'wet' | 'dirty' | 'hurt' | 'bandaged';

export interface ConditionChange {
  kind: ConditionKind;
  /** How the prompt says it. Empty where the condition ends. */
  words: string;
  who: string[];
  at: number;
  /** This shot shows the cause, so the condition starts with the next. */
  isCause?: boolean;
}

/** After "Mara is", each of these ends its condition. A shot's direction can say so too. */
export const ENDED: Record<ConditionKind, string> = {
  wet: 'dry',
  dirty: 'clean',
  hurt: 'unhurt',
  bandaged: 'healed',
};

const PART = String.raw`(?:(?:left|right|upper|lower) )?(?:hair|face|head|forehead|temple|brow|eyebrow|cheek|nose|lip|mouth|chin|ear|neck|shoulder|arm|forearm|elbow|wrist|hand|palm|knuckle|finger|thumb|chest|rib|side|leg|thigh|knee|shin|ankle|foot|feet)s?`;
const SMEARED =
  'covered|caked|coated|smeared|streaked|splattered|spattered|dusted|plastered|stained|soaked|drenched|dripping|white|black';
const STUFF =
  'mud|flour|soot|dust|dirt|grime|muck|paint|oil|grease|ash|snow|slime|goo|glitter|sand|ink|sweat|foam|soup|sauce|batter|icing|frosting|chocolate|cobwebs|sawdust|plaster|confetti|seaweed|manure|tar|blood|bruises|cuts|scratches|bandages';

const STATES: [ConditionKind, string][] = [
  [
    'dirty',
    String.raw`(?:${SMEARED})(?: (?:from )?head to (?:toe|foot))? (?:in|with) (?:(?!an? |the )[a-z]+ )?(?:${STUFF})(?: and (?:${STUFF}))?|(?:covered|caked|coated|smeared|splattered) (?:in|with) [a-z]+(?=[,.;!]|$)|(?:${STUFF})[- ](?:${SMEARED})|muddy|muddied|filthy|grimy|sooty|floury`,
  ],
  [
    'wet',
    String.raw`(?:soaking|sopping|dripping|wringing) wet|(?:soaked|drenched|wet)(?: through| to the (?:skin|bone))|(?:rain-)?(?:soaked|drenched|sodden)|sopping|dripping|wet`,
  ],
  [
    'hurt',
    String.raw`bleed(?:ing|s)(?: (?:badly|heavily))?(?: from (?:(?:an?|the|his|her) )?(?:(?:cut|gash|wound) (?:on|in|above|over) (?:his|her|the) )?(?:${PART}|eye))?|blood(?:y|ied|stained)|bruised`,
  ],
  ['bandaged', 'bandaged|in an? (?:sling|cast|splint)|wrapped in (?:bandages|gauze)'],
];
const STATE = new RegExp(STATES.map(([, words]) => String.raw`\b(${words})\b`).join('|'), 'gi');

const ONLY_A_STATE = new RegExp(
  `^(?:still )?(?:${STATES.map(([, words]) => words).join('|')})$`,
  'i',
);

/** "Soaked to the skin" passes, so it has no place in a character's description. */
export const isCondition = (phrase: string): boolean => ONLY_A_STATE.test(phrase);

const ABROAD: [ConditionKind, string][] = [
  [
    'wet',
    String.raw`empapad[oa]s?|encharcad[oa]s?|ensopad[oa]s?|trempée?s?|durchnässt|klatschnass|промок(?:ш\p{L}+|ла|ли)?|浑身湿透|全身湿透|湿透|濕透|(?:ずぶ|びしょ)濡れ|흠뻑 젖[은어었]`,
  ],
  [
    'dirty',
    'embarrad[oa]s?|enlamead[oa]s?|cubiert[oa]s? de (?:barro|harina|polvo)|cobert[oa]s? de (?:lama|farinha)|couverte?s? de (?:boue|farine|suie)|schlammverschmiert|в грязи|[满浑]身(?:是)?泥|泥(?:だらけ|まみれ)|흙투성이|진흙투성이',
  ],
  [
    'hurt',
    'sangrando|ensangrentad[oa]|ensanguentad[oa]|ensanglantée?|blutend|blutüberströmt|в крови|[满浑]身是血|血(?:だらけ|まみれ)|피투성이',
  ],
  [
    'bandaged',
    String.raw`vendad[oa]|enfaixad[oa]|bandagiert|перевязан\p{L}*|забинтован\p{L}*|缠着绷带|包帯を巻いた|붕대를 감[은고]`,
  ],
];
const STATE_ABROAD = new RegExp(
  ABROAD.map(([, words]) => `(${words})(?![a-zа-я])`).join('|'),
  'giu',
);

const SELF = '(?:him|her)self|themselves';
const OWN = '(?:his|her|their)';
const ENDS: [ConditionKind[], string][] = [
  [
    ['wet'],
    String.raw`(?:dr(?:y|ies|ied|ying)|towel(?:s|l?ed|l?ing)) (?:off|out|${SELF}|${OWN} hair)|(?<=(?:\bis|\bare|['’]s|,|\bnow|\band|\bfinally) )dry(?= ?(?:[,.;!]|$|now|again|at last|and ))|no longer (?:wet|soaked|drenched|dripping)|se seca|se sèche|trocknet sich|вытирается|высохла?|擦干|体を拭|몸을 닦`,
  ],
  [
    ['dirty', 'hurt'],
    String.raw`(?:wash(?:es|ed)|clean(?:s|ed)|scrub(?:s|bed)) (?:up(?! the)|${SELF}|${OWN} face)|freshly (?:scrubbed|washed)|showered|bathed|scrubbed clean|showers(?= ?[,.]| and)|takes a (?:shower|bath)|se lava|se lave|wäscht sich|умывается|洗干净|顔を洗`,
  ],
  [
    ['dirty'],
    String.raw`(?:wip|wash|brush|scrub|rins|shak|dust)\w* (?:(?:off|away) the (?!blood)(?:${STUFF})|the (?!blood)(?:${STUFF}) (?:off|from|away|out)|(?:${SELF}) (?:off|down|clean))|(?<=(?:\bis|\bare|['’]s|,|\bnow|\band|\bfinally) )clean(?= ?(?:[,.;!]|$|now|again|at last|and ))|no longer (?:muddy|filthy|dirty|covered)`,
  ],
  [
    ['hurt'],
    String.raw`(?:wip|wash|clean)\w* (?:(?:off|away) the blood|the blood)|(?:stops|stopped|no longer) bleeding|unhurt`,
  ],
  [
    ['bandaged'],
    String.raw`(?:unw(?:ind|rap)s|removes|(?:takes|peels|pulls|rips|tears) off) (?:the|${OWN}) (?:bandage|sling|cast|splint)s?|no longer bandaged`,
  ],
  [['hurt', 'bandaged'], 'healed'],
  [
    ['wet', 'dirty'],
    String.raw`chang(?:es|ed) (?:(?:${OWN} )?clothes|into something|out of ${OWN} (?:wet|muddy|dirty))|(?<=\b(?:has|have) |, (?:now )?)changed(?= ?[,.]| and)`,
  ],
];
const END = new RegExp(ENDS.map(([, words]) => `(?<![a-z])(${words})(?![a-z])`).join('|'), 'gi');
/** These name nobody, so they hold for whoever has the condition and is in the shot. */
const ENDS_ANYONES: [ConditionKind, RegExp][] = [
  ['hurt', /\bbleeding (?:has |finally )*stop(?:s|ped)/i],
  ['bandaged', /\b(?:bandage|sling|cast)s? (?:is|are|comes?) (?:gone|off)/i],
  ['wet', /\b(?:clothes|hair) (?:(?:is|are|has|have) )?(?:now |finally )?(?:dry|dried)\b/i],
];

const PLUNGE =
  /\b(?:falls?|fell|jumps?|dives?|plunges?|tumbles?|topples?|leaps?)(?: \w+)? (?:overboard|(?:into|in) the (?:\w+ )?(?:water|river|sea|lake|pool|pond|canal|harbou?r|ocean|fountain|surf|(mud)))\b/gi;
const SOAKS = /\b(?:soak|drench|dous)(?:e?s|ing) /gi;
const BANDAGES = new RegExp(
  String.raw`\b(?:bandag(?:es|ing)|(?:wraps|winds|ties) a bandage (?:a?round|over)) (?=[\w'’ ]{2,30}?\b(${PART})\b|\w)`,
  'gi',
);
const WOUND = new RegExp(
  String.raw`\b(?:(?<=(?:with|has|sports|sporting|nursing|,) )an? (?:black eye|(?:split|cut|bloody) (?:lip|nose)|(?:fresh |deep )?(?:gash|cut|bruise) (?:on|across|above|over) ${OWN} (?:${PART}|eye)|(bandage (?:on|a?round|over) ${OWN} ${PART})))`,
  'gi',
);
/** "Blood runs down her cheek" and "mud on his face". */
const STUFF_ON = new RegExp(
  String.raw`\b(blood|mud|flour|soot|grease|paint) (?:\w+ ){0,2}?(?:on|down|from|across|over|in) (?=[\w'’]+ (${PART})\b)`,
  'gi',
);

/** Whether a text may start or end a condition. */
export const MAY_AFFECT = new RegExp(
  String.raw`soak|drench|dous|sodden|sopping|drip|\bwet|\bdr[yi]|towel|mud|filth|grim|soot|flour|cover|cake|coated|smear|streak|s?patter|splatter|dust|plaster|stain|white with|black with|grease|paint|bl[eo]{2}d|bruis|bandag|sling|\bcast|splint|gauze|black eye|\bcut|gash|split|wash|clean|scrub|shower|bath|wip|brush|rins|shak|heal|unhurt|chang|overboard|\bin(?:to)? the|[^\0-\x7f‘-”–—…]|ad[oa]s?\b|sangr|biert|obert|couvert|\bse |sich|nass|blut|schlamm`,
  'i',
);

const IS_PART = new RegExp(`^${PART}$`, 'i');
const OWNED_BEFORE = new RegExp(
  String.raw`(?:['’]s)? (?:\w+ )??(${PART}|[a-z]+) (?:(?:is|are|was|were|now|still|\w+ly) ){0,3}$`,
  'iy',
);
const NOUN_AFTER = new RegExp(String.raw`^ (${PART}\b|[a-z-]+)(?: ([a-z]+))?`, 'i');
/** After these the word is said of someone, and describes no noun that follows it. */
const GOES_ON =
  /^(?:and|but|from|to|with|in|on|at|by|after|as|now|again|all|through|onto|into|over|too|despite|under|like|when|while|except|\w+ing|\w+ly)$/i;
const LINKING =
  /\b(?:is|are|was|were|gets?|got|getting|looks?|stands?|sits?|lies|arrives?|enters?|emerges?|returns?|appears?|comes? (?:in|up|out|back|home)|(?:climb|crawl|walk|stumble|stagger|burst)s? (?:in|out)|ends? up) (?:(?:now|still|already|both|all|\w+ly|\w+ and) ){0,2}$/i;
const SET_OFF =
  /(?:^|[,(:–—] ?|-- ?)(?:(?:now|still|already|both|all|and|but|\w+ly|\w+ and) ){0,3}$/i;
const HANDLES_THING =
  /\b(?:lifts|picks up|(?:pulls|fishes|takes|holds) (?:out|up)|finds|unfolds|examines|(?:looks|stares) at) (?:the|an?|his|her) [\w -]+, $/i;
/** As in "at a table covered in flour". */
const DESCRIBED_THING =
  /\b(?:an? (?:[\w-]+ ){1,2}|(?:table|counter|floor|wall|desk|bench|bed|car|window|ground)s? )(?<!\b(?:and|but) )$/i;
const OTHER_SUBJECT =
  /(?:^|[,;] |\b(?:but|and|which|that|as|where) )(?:(?:it|which|that)|(?:the|an?|its|every\w*)(?: [\w-]+){0,3}?) (?:is|are|was|were|gets?|looks?) (?:\w+ ){0,2}$/i;

type Found = Pick<ConditionChange, 'who' | 'words'>;

/** Whom an adjective is said of, and with which part of the body. Nobody for "the wet street". */
function saidOf(
  sentence: Sentence,
  kind: ConditionKind,
  word: string,
  at: number,
): Found | undefined {
  const { text, refs } = sentence;
  const [lead, end] = [text.slice(Math.max(0, at - 80), at), at + word.length];
  const isTheirs = (noun: string): boolean =>
    noun === 'clothes' ||
    (kind === 'wet' ? noun === 'hair' : IS_PART.test(noun)) ||
    (kind !== 'bandaged' && isClothing(noun));
  const before = refs.findLast((ref) => ref.end <= at);
  const named = namedAt(sentence, end + 1);
  if (text[end] === ' ' && named.length > 0 && /\b(?:an?|the|very) $/i.test(lead))
    return { who: named, words: word };

  const [, noun = '', second = ''] = NOUN_AFTER.exec(text.slice(end, end + 50).toLowerCase()) ?? [];
  if (noun && !GOES_ON.test(noun)) {
    const part = [noun, second].find(isTheirs);
    const isOwned = before && /^(?:['’]s)? $/.test(text.slice(before.end, at));
    const isWorn = /(?:\b(?:with|in|has)(?: an?)?|,) $/.test(lead);
    // Clothes that are handled, as in "wrings out a wet shirt", are not worn.
    if (!part || !(isOwned || isWorn) || /\b(?:off|out of|up) \w+ $/.test(lead)) return undefined;
    return { who: isOwned ? before.who : subjectAt(sentence, at), words: `${word} ${part}` };
  }

  OWNED_BEFORE.lastIndex = 0;
  const owned =
    before && at - before.end < 60
      ? OWNED_BEFORE.exec(text.slice(before.end, at))?.[1]?.toLowerCase()
      : undefined;
  if (before && owned && isTheirs(owned)) return { who: before.who, words: `${owned} ${word}` };
  const bare = /, ((?:(?:left|right|one) )?[a-z]+) $/i.exec(lead)?.[1] ?? '';
  if (isTheirs(bare.replace('one ', '')))
    return { who: subjectAt(sentence, at), words: `${bare} ${word}` };
  const near = adjoining(sentence, at);
  if (near) return { who: near, words: word };
  const ownsOther =
    before &&
    owned &&
    /^(?:his|her|their)$|['’]s$/i.test(
      text.slice(before.start, before.end + 2).replace(/ \w?$/, ''),
    );
  if (ownsOther || OTHER_SUBJECT.test(lead)) return undefined;
  if (DESCRIBED_THING.test(lead) && !LINKING.test(lead)) return undefined;
  if (HANDLES_THING.test(lead) && !/skin|bone|bleed/.test(word)) return undefined;
  return LINKING.test(lead) ||
    SET_OFF.test(lead) ||
    /\w (?:and|but) $/.test(lead) ||
    / (?:to the|wet|in|with)\b/.test(word)
    ? { who: subjectAt(sentence, at), words: word }
    : undefined;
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
    if (!said) return [];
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
    /^(?:(?:his|her|their)|\w+['’]s) (?!hair|clothes|to |from |and |through|in |with )\w/i.test(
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
    ...all(BANDAGES, ({ 1: part }, end) => ({
      kind: 'bandaged',
      words: `${part ?? ''} bandaged`.trim().toLowerCase(),
      who: namedAt(sentence, end),
    })),
    ...all(WOUND, ({ 0: words, 1: bandage, index }) => ({
      kind: bandage ? 'bandaged' : 'hurt',
      words: words.replace(/\b(?:his|her) /, 'the '),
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
    const owner = sentence.refs.findLast(({ end }) => end <= at)?.who;
    return at < 0 ? [] : { kind, words: '', who: owner ?? cast, at, end: at + 30 };
  });
  const starts = [...statesIn(sentence), ...causesIn(sentence), ...abroad].filter(
    ({ at }) => ![...ends, ...anyones].some((one) => one.at <= at && at < one.end),
  );
  return [...starts, ...ends, ...anyones]
    .filter(({ who, at }) => who.length > 0 && !isUnreal(sentence, at))
    .sort((a, b) => a.at - b.at);
}
