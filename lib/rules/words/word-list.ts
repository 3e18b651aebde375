/** Of adjectives and nouns. */
const ENDINGS = new Set(
  `e s es o a os as er en em n а я у ы и е о ю ь й ый ий ой ая яя ое ее ые ие ом ем ым им ую юю ых их ей ов ах ами ыми ими ого его`.split(
    ' ',
  ),
).add('');

/** `rot+` takes any of the endings, `-mantel` also ends a compound, and any other word takes an s. */
export function wordList(text: string): (lowerCased: string) => boolean {
  const all = text.trim().split(/\s+/);
  const words = new Set(all);
  const stems = new Set(all.flatMap((one) => (one.endsWith('+') ? one.slice(0, -1) : [])));
  const tails = all.flatMap((one) => (one.startsWith('-') ? one.slice(1) : []));
  return (word) =>
    words.has(word) ||
    (word.length > 3 && words.has(word.replace(/s$/, ''))) ||
    tails.some((tail) => word.endsWith(tail)) ||
    [0, 1, 2, 3].some((cut) => {
      const at = word.length - cut;
      return at > 0 && stems.has(word.slice(0, at)) && ENDINGS.has(word.slice(at));
    });
}

/** For Chinese, Japanese and Korean, whose words are found anywhere in a text. */
export const anywhere = (text: string): RegExp => new RegExp(text.trim().split(/\s+/).join('|'));

const MAX_REMEMBERED = 20_000;
/** A longer word is a slice of its text, and would keep all of that in memory. */
const MAX_REMEMBERED_LENGTH = 12;

/** For a look-up of every word of a script, since most come again and again. */
export function remembered<Value>(find: (word: string) => Value): (word: string) => Value {
  const values = new Map<string, Value>();
  return (word) => {
    if (values.has(word)) return values.get(word) as Value;
    const value = find(word);
    if (values.size >= MAX_REMEMBERED) values.clear();
    if (word.length <= MAX_REMEMBERED_LENGTH) values.set(word, value);
    return value;
  };
}
