// The words by which rules tell who is meant. All are in lower case.

/** `neutral` is someone who is called "they". */
export type Gender = 'female' | 'male' | 'neutral';

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);
const setOf = (text: string): ReadonlySet<string> => new Set(wordsOf(text));

function byGender(female: string, male: string): ReadonlyMap<string, Gender> {
  return new Map([
    ...wordsOf(female).map((word) => [word, 'female'] as const),
    ...wordsOf(male).map((word) => [word, 'male'] as const),
  ]);
}

export const GENDERED_NOUNS = byGender(
  `woman girl lady gal lass female mother mom mum mama mommy mummy daughter sister wife widow aunt auntie niece
  grandmother grandma granny gran nana granddaughter stepmother girlfriend bride queen princess duchess countess empress
  waitress actress hostess stewardess landlady headmistress maid nun witch priestess goddess heroine matriarch matron
  schoolgirl tomboy ballerina seamstress mermaid midwife barmaid housewife
  mujer niña chica anciana señora madre abuela hija hermana mulher menina senhora mãe femme fille fillette mère
  frau mädchen mutter женщина девочка девушка старуха старушка мать мама бабушка дочь сестра`,
  `man boy gentleman guy lad fellow bloke dude male father dad papa daddy son brother husband widower uncle nephew
  grandfather grandpa granddad grandad grandson stepfather boyfriend groom king prince duke emperor waiter landlord
  headmaster butler monk priest wizard patriarch schoolboy cowboy busboy paperboy
  hombre niño chico anciano señor padre abuelo hijo hermano homem menino senhor pai homme garçon vieillard père
  mann junge vater мужчина мальчик парень юноша старик отец папа дедушка сын брат`,
);

/** Before a name, or in place of one. */
export const TITLES = byGender(
  'mrs ms miss madam madame mme mlle dame doña dona sra frau',
  'mr mister sir lord monsieur herr señor',
);

/** Words of a description, besides its nouns, that settle a gender. */
export const GENDER_SIGNS = byGender(
  'she her hers herself pregnant ella elle она',
  'he his him himself beard bearded moustache mustache moustached goatee stubble sideburns unshaven balding él он',
);

/** A guess that anything in the description or the script overrules. */
export const FIRST_NAMES = byGender(
  `abby ada agnes aisha alice amanda amelia amy ana angela ann anna anne annie ava barbara beatrice bella beth betty
  carla carmen carol caroline catherine charlotte chloe claire clara cora daisy diana diane donna dora doris dorothy
  edith eleanor elena eliza elizabeth ella ellen ellie elsa emily emma erin esther eva eve fatima fiona freya gloria
  grace greta gwen hana hannah hazel helen holly ida ines ingrid irene iris isabel ivy jane janet jenny jennifer jessica
  jill joan josie joyce judy julia julie june karen kate katie laura lauren layla leah lena lily linda lisa liz lola
  louise lucia lucy lydia mabel maggie mara margaret maria marie marta martha mary maya megan mei mia michelle mina molly
  monica nadia nancy naomi natalie nell nina nora olga olivia paula peggy penny priya rachel rebecca rita rosa rose ruby
  ruth sally sandra sara sarah sofia sophia sophie stella sue susan tess tina vera victoria violet wendy zoe`,
  `aaron adam ahmed alan albert andrew andy anthony antonio arthur ben benjamin bill billy bob bobby brad brian bruce
  bruno carl carlos charles daniel danny dave david dennis derek diego doug earl ed eddie edward eli eric ethan felix
  frank fred gary george gordon greg gus hank hans harold harry hassan hector henry howard hugo ian isaac ivan jack jacob
  jake james jason jeff jerry jim jimmy joe joel john johnny jonah jonas jorge jose joseph josh juan karl keith ken kenji
  kevin larry leo leon liam louis luis luke marco marcus mark martin matt matthew michael miguel mike nathan neil nick
  noah oliver omar oscar oskar otto owen patrick paul pedro pete peter phil raj ralph ray richard rick rob robert roger
  ron roy ryan samuel scott sean simon stan stephen steve ted teo theo thomas tim toby tom tomas tommy tony victor vincent
  walt walter wayne william`,
);

/** Names that are also everyday words, and so mean nobody in lower case. */
export const EVERYDAY_WORDS = setOf(
  `will may hope faith grace joy rose mark bill jack pat sue art ray dawn sky rain storm summer autumn winter june april
  ash ivy lily daisy holly reed clay stone brick steel chase hunter frank drew rob bob nick don max penny ruby amber
  pearl honey ginger olive river brook wood chip buck guy lance miles cliff dean earl red blue grey gray green brown
  black white one two you me voice`,
);

/** Nouns that fit so many people that they mean a character only if that one is in the scene. */
export const COMMON_NOUNS = setOf(
  'man woman boy girl kid child guy lady gentleman teen teenager youth baby figure stranger person voice',
);

export const CHILD_NOUNS = setOf(
  'boy girl kid child teen teenager youth toddler schoolboy schoolgirl lad lass',
);

export const ANIMALS = setOf(
  'dog puppy hound terrier mutt cat kitten horse pony donkey mule goat parrot bird hamster',
);

/** The short form of a title, by the noun that a script may use for its bearer. */
export const SHORT_TITLES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    doctor: 'dr',
    professor: 'prof',
    captain: 'capt',
    sergeant: 'sgt',
    detective: 'det',
  }),
);

/** A character whose name ends in one of these speaks, and has no body. */
export const THINGS = setOf(
  `printer intercom radio computer machine tv television phone speaker speakers loudspeaker tannoy gps pa recording
  voicemail system console terminal stereo toaster fridge elevator`,
);

/** "Their suspect" is whoever else is there. */
export const COUNTERPARTS = setOf('suspect victim captive prisoner hostage opponent');

/** People whom `isPerson` does not list, since these words say nothing of their looks. */
export const OTHER_PEOPLE = setOf(
  `figure person friend neighbour neighbor boss owner manager assistant partner colleague visitor guest intruder thief
  inspector lieutenant commander colonel general mayor suspect captive hostage opponent attacker gunman agent attendant conductor operator rider patient prisoner victim newcomer cook host leader thug`,
);

export const BODY_PARTS = setOf(
  `face faces eye eyes eyelids eyebrow eyebrows brow brows forehead temple nose mouth lip lips teeth tongue jaw chin cheek
  cheeks ear ears head hair beard neck throat shoulder shoulders arm arms elbow wrist wrists hand hands palm palms fist
  fists finger fingers fingertips thumb knuckles nails chest ribs back side waist stomach belly gut hip hips lap leg legs
  thigh knee knees shin ankle ankles foot feet heel heels toes skin body tail paw paws wing wings fur muzzle
  smile grin frown gaze stare glare expression features tears breath breathing grip grasp embrace reflection silhouette
  reaction`,
);

/** "Sam's joy disappears" is seen in his face. */
export const FEELINGS = setOf(
  `joy delight glee happiness excitement enthusiasm hope hopes relief pride confidence courage resolve composure patience
  anger rage fury temper fear terror panic dread horror shock surprise confusion curiosity interest attention focus
  concentration grief sadness sorrow despair disappointment shame guilt embarrassment mood spirits nerve nerves bravado
  amusement smirk scowl heart pulse mind blood posture demeanor demeanour look manner strength`,
);

export const HANDS = setOf(
  'hand hands palm palms fist fists finger fingers fingertips thumb knuckles nails wrist foot feet',
);

/** What is on a person, unless the sentence puts it elsewhere. */
export const WORN_THINGS = setOf(
  `sleeve sleeves collar lapel lapels pocket pockets hem cuff belt tie hood boot shoe coat jacket shirt sweater dress skirt apron
  scarf hat cap helmet glasses mask boots shoes wound bandage`,
);

/** Words that end a noun phrase, or show that one has not begun. */
export const LINKS = setOf(
  `a an the and or but of in on at to from with by for into onto over under through past as while when then is are was
  were has have had who that which up down out off away behind toward towards across around against like`,
);

export interface Pronoun {
  /** Absent for several people. */
  gender?: Gender;
  /** "Her" is an object or an owner, by what follows it. */
  form: 'subject' | 'object' | 'owner' | 'object or owner' | 'reflexive';
  /** Elsewhere in a sentence it may be another word, or stand for a thing. */
  onlyFirst?: boolean;
}

const pronouns = (words: string, pronoun: Pronoun): [string, Pronoun][] =>
  wordsOf(words).map((word) => [word, pronoun]);

export const PRONOUNS: ReadonlyMap<string, Pronoun> = new Map([
  ...pronouns('he', { gender: 'male', form: 'subject' }),
  ...pronouns('him', { gender: 'male', form: 'object' }),
  ...pronouns('his', { gender: 'male', form: 'owner' }),
  ...pronouns('himself', { gender: 'male', form: 'reflexive' }),
  ...pronouns('she', { gender: 'female', form: 'subject' }),
  ...pronouns('her', { gender: 'female', form: 'object or owner' }),
  ...pronouns('herself', { gender: 'female', form: 'reflexive' }),
  ...pronouns('they они оба обе 他们 她们 两人 二人 彼ら 彼女たち 그들은', { form: 'subject' }),
  ...pronouns('them', { form: 'object' }),
  ...pronouns('their', { form: 'owner' }),
  ...pronouns('он él ele il er 他 彼 그는 그가', {
    gender: 'male',
    form: 'subject',
    onlyFirst: true,
  }),
  ...pronouns('она ella ela elle 她 彼女 그녀는 그녀가', {
    gender: 'female',
    form: 'subject',
    onlyFirst: true,
  }),
  ...pronouns('ellos ellas ambos eles elas ils elles beide', { form: 'subject', onlyFirst: true }),
]);

export function genderOfNoun(noun: string): Gender | undefined {
  if (noun.endsWith('woman')) return 'female';
  const isTrade = /^[a-z]{3,}man$/.test(noun) && !/(hu|ger|ro|sha|talis|otto)man$/.test(noun);
  return isTrade ? 'male' : GENDERED_NOUNS.get(noun);
}
