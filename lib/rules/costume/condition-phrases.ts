// The phrases that start and end a condition.

export type ConditionKind = 'wet' | 'dirty' | 'hurt' | 'bandaged';

/** After "Mara is", each of these ends its condition. A shot's direction can say so too. */
export const ENDED: Record<ConditionKind, string> = {
  wet: 'dry',
  dirty: 'clean',
  hurt: 'unhurt',
  bandaged: 'healed',
};

export const PART = String.raw`(?:(?:left|right|upper|lower) )?(?:hair|face|head|forehead|temple|brow|eyebrow|cheek|nose|lip|mouth|chin|ear|neck|shoulder|arm|forearm|elbow|wrist|hand|palm|knuckle|finger|thumb|chest|rib|side|leg|thigh|knee|shin|ankle|foot|feet)s?`;
const SMEARED =
  'covered|caked|coated|smeared|streaked|splattered|spattered|dusted|plastered|stained|soaked|drenched|dripping|blackened|white|black';
const STUFF =
  'mud|flour|soot|dust|dirt|grime|muck|paint|oil|grease|ash|snow|slime|goo|glitter|sand|ink|sweat|foam|soup|sauce|batter|icing|frosting|chocolate|cobwebs|sawdust|plaster|confetti|seaweed|manure|tar|blood|bruises|cuts|scratches|bandages';

export const STATES: [ConditionKind, string][] = [
  [
    'dirty',
    String.raw`(?:${SMEARED})(?: (?:from )?head to (?:toe|foot))? (?:in|with) (?:(?!an? |the )[a-z]+ )?(?:${STUFF})(?: and (?:${STUFF}))?|(?:covered|caked|coated|smeared|splattered) (?:in|with) [a-z]+(?=[,.;!]|$)|(?:${STUFF})[- ](?:${SMEARED})|muddy|muddied|filthy|grimy|sooty|floury|torn|ripped|in tatters`,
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
export const STATE = new RegExp(
  STATES.map(([, words]) => String.raw`\b(${words})\b`).join('|'),
  'gi',
);

const ONLY_A_STATE = new RegExp(
  `^(?:still )?(?:${STATES.map(([, words]) => words).join('|')})$`,
  'i',
);

/** "Soaked to the skin" passes, so it has no place in a character's description. */
export const isCondition = (phrase: string): boolean => ONLY_A_STATE.test(phrase);

export const ABROAD: [ConditionKind, string][] = [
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
export const STATE_ABROAD = new RegExp(
  ABROAD.map(([, words]) => `(${words})(?![a-zа-я])`).join('|'),
  'giu',
);

const SELF = '(?:him|her)self|themselves';
const OWN = '(?:his|her|their)';
export const ENDS: [ConditionKind[], string][] = [
  [
    ['wet'],
    String.raw`(?:dr(?:y|ies|ied|ying)|towel(?:s|l?ed|l?ing)) (?:off|out|${SELF}|${OWN} hair)|(?<=(?:\bis|\bare|['’]s|,|\bnow|\band|\bfinally) )dry(?= ?(?:[,.;!]|$|now|again|at last|and ))|no longer (?:wet|soaked|drenched|dripping)|se seca|se sèche|trocknet sich|вытирается|высохла?|擦干|体を拭|몸을 닦`,
  ],
  [
    ['dirty', 'hurt'],
    String.raw`(?:wash(?:es|ed)|clean(?:s|ed)|scrub(?:s|bed)) (?:up(?! the)|${SELF}|${OWN} face)|wipes ${OWN} face clean|freshly (?:scrubbed|washed)|showered|bathed|scrubbed clean|showers(?= ?[,.]| and)|takes a (?:shower|bath)|se lava|se lave|wäscht sich|умывается|洗干净|顔を洗`,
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
export const END = new RegExp(
  ENDS.map(([, words]) => `(?<![a-z])(${words})(?![a-z])`).join('|'),
  'gi',
);
/** These name nobody, so they hold for whoever has the condition and is in the shot. */
export const ENDS_ANYONES: [ConditionKind, RegExp][] = [
  ['hurt', /\bbleeding (?:has |finally )*stop(?:s|ped)/i],
  ['bandaged', /\b(?:bandage|sling|cast)s? (?:is|are|comes?) (?:gone|off)/i],
  ['wet', /\b(?:clothes|hair) (?:(?:is|are|has|have) )?(?:now |finally )?(?:dry|dried)\b/i],
];

export const PLUNGE =
  /\b(?:falls?|fell|jumps?|dives?|cannonballs?|(?:is|gets) (?:thrown|pushed|knocked)|plunges?|tumbles?|topples?|leaps?)(?: \w+)? (?:overboard|(?:into|in) the (?:\w+ )?(?:water|river|sea|lake|pool|pond|canal|harbou?r|ocean|fountain|surf|(mud)))\b/gi;
export const SOAKS = /\b(?:soak|drench|dous)(?:e?s|ing) /gi;
export const SPRAYS = new RegExp(
  String.raw`\b(?:sprays|splashes|splatters|spatters|showers|covers) (?=[\w' ]{2,30}? (?:with|in) (?:\w+ )?(water|${STUFF})\b)`,
  'gi',
);
export const POURS = new RegExp(
  String.raw`\b(?:dumps|pours|empties|tips|upends) (?:[\w-]+ ){0,4}?(water|${STUFF}) (?:all )?(?:over|on|onto) `,
  'gi',
);
export const BANDAGES = new RegExp(
  String.raw`\b(?:bandag(?:es|ing)|(?:wraps|winds|ties) a bandage (?:a?round|over)) (?=[\w'’ ]{2,30}?\b(${PART})\b|\w)`,
  'gi',
);
export const WOUND = new RegExp(
  String.raw`\b(?:(?<=(?:with|has|sports|sporting|nursing|,) |^)an? (?:black eye|(?:split|cut|bloody) (?:lip|nose)|(?:fresh |deep )?(?:gash|cut|bruise) (?:on|across|above|over) ${OWN} (?:${PART}|eye)|(bandage (?:on|a?round|over) ${OWN} ${PART})))`,
  'gi',
);
/** "Blood runs down her cheek" and "mud on his face". */
export const STUFF_ON = new RegExp(
  String.raw`\b(blood|mud|flour|soot|grease|paint) (?:\w+ ){0,2}?(?:on|down|from|across|over|in) (?=[\w'’]+ (${PART})\b)`,
  'gi',
);

/** A quick test that spares most shots all of the above, so each phrase there needs a stem here. */
export const MAY_AFFECT = new RegExp(
  String.raw`soak|drench|dous|sodden|sopping|drip|\bwet|\bdr[yi]|towel|mud|filth|grim|soot|flour|cover|cake|coated|smear|streak|s?patter|splatter|dust|plaster|stain|white with|black with|grease|paint|bl[eo]{2}d|bruis|bandag|sling|\bcast|splint|gauze|black eye|\bcut|gash|split|wash|clean|scrub|shower|bath|wip|brush|rins|shak|heal|unhurt|chang|torn|ripped|tatters|blackened|water|spray|splash|dumps|pours|empties|tips|upends|overboard|\bin(?:to)? the|[^\0-\x7f‘-”–—…]|ad[oa]s?\b|sangr|biert|obert|couvert|\bse |sich|nass|blut|schlamm`,
  'i',
);
