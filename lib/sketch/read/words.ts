/** Pairs that mean something other than their two halves, and the one word each is read as. */
// prettier-ignore
const COMPOUNDS = new Map(Object.entries({
  't shirt': 'tshirt', 'tee shirt': 'tshirt', 'tank top': 'tanktop', 'dress shirt': 'shirt',
  'space suit': 'spacesuit', 'pressure suit': 'spacesuit', 'astronaut suit': 'spacesuit',
  'eva suit': 'spacesuit', 'space suits': 'spacesuit', 'flight suit': 'jumpsuit',
  'boiler suit': 'jumpsuit', 'suit jacket': 'blazer', 'sweater vest': 'vest',
  'turtleneck sweater': 'turtleneck', 'roll neck': 'turtleneck', 'dress shoes': 'shoes',
  'lab coat': 'labcoat', 'top hat': 'tophat', 'bow tie': 'bowtie', 'eye patch': 'eyepatch',
  'pony tail': 'ponytail', 'flat top': 'flattop', 'crew cut': 'buzz', 'off white': 'ivory',
  'clean shaven': 'beardless', 'facial hair': 'beard', 'no nonsense': 'stern',
  'take off': 'remove', 'non binary': 'nonbinary', 'plus size': 'plump', 'sky blue': 'azure',
  'forest green': 'forestgreen', 'strawberry blonde': 'ginger', 'strawberry blond': 'ginger',
  'and pepper': 'grey', 'polka dots': 'dots', 'polka dot': 'dotted', 'black tie': 'blacktie',
  'wizard hat': 'pointedhat', 'witch hat': 'pointedhat', 'chef hat': 'toque', 'cat eye': 'cateye',
  'captain hat': 'peakedcap', 'captain cap': 'peakedcap', 'sailor hat': 'peakedcap',
  'sailor cap': 'peakedcap', 'cowboy hat': 'stetson', 'cowboy boots': 'boots',
  'short sleeved': 'shortsleeved', 'long sleeved': 'longsleeved', 'middle aged': 'middleaged',
}));

/** Lower-case words, numbers and punctuation marks. Other scripts and emoji fall away. */
export function toWords(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|['’]s\b|['’]/g, '');
  const words: string[] = [];
  for (const [word] of plain.matchAll(/[a-z]+|\d+s?|[.,;:!?()]/g)) {
    const compound = COMPOUNDS.get(`${words.at(-1)} ${word}`);
    if (compound) words[words.length - 1] = compound;
    else words.push(word === 'gray' ? 'grey' : word);
  }
  return words;
}

export function wordSet(spaced: string): ReadonlySet<string> {
  return new Set(spaced.trim().split(/\s+/));
}

/** A map, because on a plain object the word "constructor" would find something. */
export type Lexicon<T> = ReadonlyMap<string, T>;

/** Builds a lookup from rows of space-separated synonyms and what they mean. */
export function lexicon<T>(rows: [synonyms: string, meaning: T][]): Lexicon<T> {
  return new Map(
    rows.flatMap(([synonyms, meaning]) => [...wordSet(synonyms)].map((word) => [word, meaning])),
  );
}

/** The meaning of the first word that has one. */
export function firstMeaning<T>(words: readonly string[], meanings: Lexicon<T>): T | undefined {
  const word = words.find((candidate) => meanings.has(candidate));
  return word === undefined ? undefined : meanings.get(word);
}
