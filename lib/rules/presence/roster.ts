// What rules know of a series' characters: their names, and which pronouns and nouns fit each.
import { NameMap } from '../names';
import { finish, type Steps } from '../steps';
import { mentionFinder, shortNames } from './mentions';
import { precedesVerb } from './phrases';
import { isPersonNoun, lowerCased, readAction, type FindNames, type Term } from './read-action';
import {
  ANIMALS,
  CHILD_NOUNS,
  COMMON_NOUNS,
  FIRST_NAMES,
  GENDER_SIGNS,
  genderOfNoun,
  SHORT_TITLES,
  THINGS,
  TITLES,
  type Gender,
} from './vocabulary';

export interface Person {
  name: string;
  aliases?: string[];
  visualDescription?: string;
}

/** What someone's name and description say of them. */
export interface Traits {
  words: ReadonlySet<string>;
  gender?: Gender;
  age?: 'child' | 'adult' | 'old';
  /** Nobody talks to a dog, or calls it "he", while a person would fit. */
  isAnimal: boolean;
  /** A printer or an intercom, which is never "he" and has no shoulder to look over. */
  isThing: boolean;
}

export interface Roster {
  /** The names in a text, whole or short. Each value is the series' name. */
  find: FindNames;
  characterOf: (name: string) => string | undefined;
  traitsOf: (name: string) => Traits;
  /** By the description, or else by the script's pronouns, or else by the first name. */
  genderOf: (name: string) => Gender | undefined;
  /** Whether the description or the script calls them this, as in "HAN, the butcher". */
  isCalled: (name: string, noun: string) => boolean;
  /**
   * Reads the script now, which the first pronoun would else do in one go. Two rosters of the same
   * characters answer alike if this text is equal.
   */
  learn: () => Steps<string>;
}

const MAX_DESCRIPTION = 600;
/** A feature has about as many actions with a pronoun. It bounds the work of saving one word. */
const MAX_ACTIONS_READ = 600;
/** A pronoun, or the capitals in which someone is introduced. */
const HAS_SIGN = /\b(?:[Ss]he|[Hh](?:e|is|er|imself|erself))\b|[A-Z]{3}/;
const NEUTRAL = /\bthey\/them\b|\bnon-?binary\b/;
const UNSPACED_FEMALE = /女|娘|母|妈|姐|妹|奶奶|婆|她|소녀|여자/;
const UNSPACED_MALE = /男|少年|父|爸|哥|弟|爷|翁|叔|소년|남자/;
const YEARS = /(?<![\d'.])(\d{1,2})(?:s\b|\b(?!['"%]| ?(?:cm|ft|feet|foot|kg|inch)))/;

const CHILD_AGE =
  /(?:^|, |\()(?:about |aged )?(?:four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven)teen)(?=$|[,.)]|[ -]year)/;

function genderIn(text: string): Gender | undefined {
  if (NEUTRAL.test(text)) return 'neutral';
  // Not the owner in "a man's coat" or "Mother's Friend".
  for (const [, word = '', owns] of text.matchAll(/(\p{L}+)('s\b)?/gu)) {
    const gender = !owns && (genderOfNoun(word) ?? TITLES.get(word) ?? GENDER_SIGNS.get(word));
    if (gender) return gender;
  }
  const [, letter] = /(?:^|[(,] ?|\d)([fm])(?=[,)/]|$)/.exec(text) ?? [];
  if (letter === 'f' || UNSPACED_FEMALE.test(text)) return 'female';
  return UNSPACED_MALE.test(text) || (letter && !/\dm/.test(text)) ? 'male' : undefined;
}

function ageIn(text: string, words: string[]): Traits['age'] {
  const years = Number(YEARS.exec(text)?.[1] ?? NaN);
  if (years >= 0) return years < 18 ? 'child' : years < 60 ? 'adult' : 'old';
  if (words.some((word) => CHILD_NOUNS.has(word)) || CHILD_AGE.test(text)) return 'child';
  return /\b(?:elderly|(?:six|seven|eigh|nine)ties|old (?:wo)?man|grand(?:mo|fa)ther)\b|^old /.test(
    text,
  )
    ? 'old'
    : undefined;
}

function traitsIn({ name, aliases = [], visualDescription = '' }: Person): Traits {
  const names = lowerCased([name, ...aliases].join(', '));
  const description = lowerCased(visualDescription.slice(0, MAX_DESCRIPTION));
  const text = `${names}, ${description}`;
  const words = text.match(/\p{L}+/gu) ?? [];
  // A surname such as Newman or King says nothing, so a description counts before a name.
  const inName = /^[a-z]+ [a-z]+(?<!\b(?:wo)?)man$/.test(names) ? undefined : genderIn(names);
  return {
    words: new Set(words),
    isThing: THINGS.has(lowerCased(name).split(' ').at(-1) ?? '') && !words.some(isPersonNoun),
    isAnimal: ANIMALS.has(words.find((word) => ANIMALS.has(word) || isPersonNoun(word)) ?? ''),
    gender: genderIn(description) ?? inName,
    age: ageIn(description, words) ?? ageIn(names.replace(/\d/g, ''), []),
  };
}

interface Learnt {
  /** Above 0 for "she", and below for "he". */
  leaning: number;
  nouns: Set<string>;
}

/** How surely a pronoun means the one subject before it: "Mara shuts her eyes. She waits." */
function weightOf(pronoun: Term, subject: Term): number {
  if (pronoun.role === 'object' && !pronoun.isReflexive) return 0;
  if (pronoun.sentence === subject.sentence) return pronoun.role === 'subject' ? 1 : 3;
  return pronoun.sentence === subject.sentence + 1 ? 2 : 0;
}

/** Those of an episode's actions that a roster learns from. */
export function tellingActions(actions: Iterable<string>): string[] {
  const telling: string[] = [];
  for (const action of actions) {
    if (HAS_SIGN.test(action)) telling.push(action);
    if (telling.length === MAX_ACTIONS_READ) break;
  }
  return telling;
}

function* learnFrom(actions: Iterable<string>, find: FindNames): Steps<Map<string, Learnt>> {
  const learnt = new Map<string, Learnt>();
  const note = (name: string, gender: Gender | undefined, weight: number): Learnt => {
    const known = learnt.get(name) ?? { leaning: 0, nouns: new Set<string>() };
    if (gender) known.leaning += gender === 'female' ? weight : -weight;
    learnt.set(name, known);
    return known;
  };
  /** Who "the captain" is. Empty for a noun that fits several. */
  const bearers = new Map<string, string>();
  for (const action of tellingActions(actions)) {
    yield;
    // The only person whom the action has named since its last new subject.
    let subject: Term | undefined;
    const { text, terms } = readAction(action, find);
    for (const term of terms) {
      const bearer =
        term.kind === 'description' && term.article === 'the' && bearers.get(term.word);
      if (term.describes) {
        note(term.describes, term.gender, 6).nouns.add(term.word);
        const isShared = (bearers.get(term.word) ?? term.describes) !== term.describes;
        bearers.set(term.word, isShared || COMMON_NOUNS.has(term.word) ? '' : term.describes);
      } else if (bearer && term.role === 'subject') subject = { ...term, word: bearer };
      else if (term.kind === 'pronoun') {
        if (subject) note(subject.word, term.gender, weightOf(term, subject));
      } else if (term.kind === 'name' && term.role === 'subject' && !term.isListed)
        subject =
          /^ (?:at|in|on|by|be)/.test(text.slice(term.end, term.end + 3)) &&
          !precedesVerb(text, term.end)
            ? undefined
            : term;
      else if (term.word !== subject?.word) subject = undefined;
    }
  }
  return learnt;
}

/** In "Night Porter" and "Police Officer", only the last word stands for the whole. */
function isPartOfName([word, name]: [string, string]): boolean {
  const words = lowerCased(name).split(' ');
  const last = words.at(-1) ?? '';
  const isFirstName = FIRST_NAMES.has(word.toLowerCase());
  return !isPersonNoun(last) || word.toLowerCase() === last || isFirstName;
}

function cached<Value>(make: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as Value;
  };
}

export interface RosterSources {
  /** The episode's actions. They are read only once a pronoun or a description needs them. */
  actions?: () => Iterable<string>;
  /** More names, each with the series' name that it means. They count before the series' own. */
  otherNames?: [string, string][];
  characterOf?: Roster['characterOf'];
}

export function rosterOf(characters: Person[], sources: RosterSources = {}): Roster {
  const { actions = () => [], otherNames = [] } = sources;
  const names = [
    ...otherNames,
    ...characters.map(({ name }): [string, string] => [name, name]),
    ...characters.flatMap(({ name, aliases = [] }) =>
      aliases.map((alias): [string, string] => [alias, name]),
    ),
  ];
  const short = shortNames(characters.map(({ name }) => name)).filter(isPartOfName);
  const find = mentionFinder([...names, ...short]);
  const byName = new Map(characters.map((one) => [one.name, one]));
  const traitsOf = cached((name) => traitsIn(byName.get(name) ?? { name }));
  let spellings: NameMap<string> | undefined;
  let learnt: Map<string, Learnt> | undefined;
  const learntOf = (name: string): Learnt | undefined =>
    (learnt ??= finish(learnFrom(actions(), find))).get(name);

  function guessGender(name: string): Gender | undefined {
    const usual = lowerCased(name)
      .split(' ', 2)
      .map(
        (word, at) =>
          (at === 0 || /^(old|young|little|dr\.?) /i.test(name)) && FIRST_NAMES.get(word),
      )
      .find(Boolean);
    // "Mara takes his hand" once is less than her name says.
    const leaning = (learntOf(name)?.leaning ?? 0) + (usual ? (usual === 'female' ? 4 : -4) : 0);
    if (leaning === 0)
      return /^\p{L}{3,}[aая](?: |$)/u.test(name) && !isPersonNoun(name.toLowerCase())
        ? 'female'
        : undefined;
    return leaning > 0 ? 'female' : 'male';
  }

  const genderOf = cached((name) => traitsOf(name).gender ?? guessGender(name));
  let lessons: string | undefined;

  return {
    find,
    traitsOf,
    *learn() {
      learnt ??= yield* learnFrom(actions(), find);
      return (lessons ??= JSON.stringify(
        [...learnt].map(([name, { nouns }]) => [name, genderOf(name), ...nouns]),
      ));
    },
    characterOf: cached(
      sources.characterOf ??
        ((name) => (spellings ??= new NameMap(names.toReversed())).closest(name)),
    ),
    genderOf,
    isCalled: (name, noun) =>
      [noun, SHORT_TITLES.get(noun) ?? noun].some((word) => traitsOf(name).words.has(word)) ||
      learntOf(name)?.nouns.has(noun) === true,
  };
}
