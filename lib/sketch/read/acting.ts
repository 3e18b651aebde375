import type { Actor } from '../subject';
import { firstMeaning, lexicon, toWords, type Lexicon } from './words';

/** Adds the regular forms of each verb, so "wave" finds "waves", "waved" and "waving" too. */
function verbs<T>(rows: [string, T][]): Lexicon<T> {
  const forms = (verb: string): string => {
    const stems = [verb.replace(/e$/, ''), verb + verb.at(-1)];
    return [verb, `${verb}s`, `${verb}es`, ...stems.map((stem) => `${stem}ed ${stem}ing`)].join(
      ' ',
    );
  };
  return lexicon(rows.map(([words, meaning]) => [words.replace(/\w+/g, forms), meaning]));
}

const FEELINGS = verbs<Actor['feeling']>([
  ['smile happy cheerful proud delighted relieved wave hug nod', 'glad'],
  ['laugh cheer giggle celebrate dance grin', 'laughing'],
  ['cry cries weep sob sad sigh tired weary gloomy slump yawn', 'sad'],
  ['angry furious glare scowl shout yell snap slam argue', 'angry'],
  ['afraid scared terrified scream tremble panic flee worried worry nervous hide', 'afraid'],
  ['gasp surprised astonished amazed startled stare freeze shocked awe', 'amazed'],
  ['frown squint suspicious peer doubt study studies inspect examine wonder think', 'doubtful'],
  ['smirk wink sly sneak mischievous tease', 'sly'],
  ['determined run race charge climb grab march', 'determined'],
  ['sleep asleep doze dream snore', 'asleep'],
  ['speak say talk tell ask explain answer reply replies whisper call sing', 'speaking'],
]);

const GESTURES = verbs<Actor['gesture']>([
  ['wave greet beckon', 'wave'],
  ['point reach show aim', 'point'],
  ['cheer celebrate dance jump leap', 'cheer'],
  ['run race dash rush sprint flee chase hurry hurries burst', 'run'],
  ['walk enter leave exit cross stroll step arrive march wander follow pace sneak', 'walk'],
  ['sit seated eat dine', 'sit'],
  ['think ponder wonder consider hesitate', 'think'],
  ['shrug', 'shrug'],
  ['speak say talk tell ask explain argue answer reply replies', 'talk'],
]);

export type Acting = Partial<Pick<Actor, 'feeling' | 'gesture'>>;

export function readActing(words: string[]): Acting {
  return { feeling: firstMeaning(words, FEELINGS), gesture: firstMeaning(words, GESTURES) };
}

/** What a prompt's `Acting` lines add to the action for this person, if they speak. */
export function withSpeech({ feeling, gesture }: Acting, name: string, lines: string[]): Acting {
  const line = lines.find((one) => one.startsWith(`${name} speaks`));
  if (!line) return { feeling, gesture };
  const [, manner = ''] = /: ([^.]*)/.exec(line.slice(name.length)) ?? [];
  const felt = toWords(manner).map((word) => FEELINGS.get(word));
  return {
    feeling: felt.find((one) => one && one !== 'speaking') ?? feeling ?? 'speaking',
    gesture: gesture ?? 'talk',
  };
}

const ARTICLES = ['the', 'a', 'an', '.'];
const EVERYONE = ['they', 'everyone', 'everybody', 'both'];

/**
 * The words of the action that are about each of these people: those from their name up to the
 * next name that starts a clause. "Mara and Ivo run" is about both, "Mara waves at Ivo" about her.
 */
export function wordsAbout(action: string, names: string[]): string[][] {
  const nameWords = names.map((name) => toWords(name).filter((word) => !ARTICLES.includes(word)));
  const everyone = names.map((_, index) => index);
  const about = names.map((): string[] => []);
  let subjects = everyone;
  let isNaming = false;
  let startsClause = true;
  for (const word of toWords(action)) {
    const meant = EVERYONE.includes(word)
      ? everyone
      : everyone.filter((index) => nameWords[index]!.includes(word));
    if (meant.length > 0) {
      if (isNaming) subjects = [...new Set([...subjects, ...meant])];
      else if (startsClause) subjects = meant;
      isNaming ||= startsClause;
      continue;
    }
    isNaming &&= word === 'and' || word === ',';
    startsClause =
      /^([.,;:!?]|and|but|as|while|when)$/.test(word) || (startsClause && word === 'the');
    for (const index of subjects) about[index]!.push(word);
  }
  return about;
}
