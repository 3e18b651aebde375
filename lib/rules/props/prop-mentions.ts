import type { Entry } from '@/lib/series/flow.contract';
import { isColour, wordsIn } from '../costume/words';
import { mentionFinder, type Mention } from '../presence/mentions';
import { isArticle, isQuality } from '../words/spaced-words';
import { isNoProp } from './things';

export type Prop = Pick<Entry, 'name' | 'aliases' | 'visualDescription'>;

/** Each mention has the props that it may mean: several, where it is only "the key". */
export type FindProps = (text: string) => Mention<string[]>[];

const AS_VERB =
  /\b(?:s?he|they|we|you|to|can|will|all|both|is|are|was|were|starts|begins|keeps|stops|still) $/i;
/** "The phone booth" and "the map room" are places. */
const AS_ATTRIBUTE =
  /^[ -](?:room|booth|shop|store|case|shelf|rack|hook|stand|festival|maker|chain|hole|mast|tower|antenna|aerial|station|signal|wave|static|host|operator|call|line|number|pole|bill|wound|finger|tone|factory|cabinet|drawer|holder|charger)s?\b/i;
/** "A ring of keys" and "a blanket of snow" are named for their shape. */
const AS_SHAPE =
  /^(?:ring|chain|string|rope|ball|blanket|sheet|mask|crown|net|ribbon|belt) of (?!gold|silver|iron|brass|steel|his|her|the)/i;

/** Whether the noun between these offsets only helps to name another thing. */
export const namesAnotherThing = (text: string, start: number, end: number): boolean =>
  AS_ATTRIBUTE.test(text.slice(end, end + 12)) ||
  (AS_SHAPE.test(text.slice(start, end + 12)) && !text.slice(start, end).includes(' '));

/** "Lantern" for "Brass lantern", and "Map" for "Map of the caves". */
export function headOf(name: string): string {
  const [own = ''] = name.split(/ (?:of|with|from|for|de|del|du) | ?[(,]/i);
  return wordsIn(own).at(-1)?.text ?? '';
}

/** The words between "the" and a noun, or nothing where no such word comes before it. */
function attributesBefore(text: string, start: number): string[] | undefined {
  const lead = /[\p{L}'’ -]*$/u.exec(text.slice(Math.max(0, start - 50), start))?.[0] ?? '';
  const words = wordsIn(lead).slice(-4);
  const at = words.findLastIndex(
    ({ text: word, end }) => isArticle(word) || /['’]s$/.test(lead.slice(0, end)),
  );
  return at < 0 ? undefined : words.slice(at + 1).map((word) => word.text);
}

/** "The old lantern" may be the brass one, where "a paper lantern" and "the red lantern" are others. */
function fits({ name, visualDescription }: Prop, attributes: string[]): boolean {
  const known = new Set(wordsIn(`${name} ${visualDescription}`).map(({ text }) => text));
  const hasColour = [...known].some(isColour);
  return attributes.every(
    (word) =>
      known.has(word) ||
      (isColour(word)
        ? !hasColour
        : isQuality(word) || /(?:ed|ing|y|en|lit|same|open|wet)$/.test(word)),
  );
}

export function propsByName(props: Prop[]): (text: string) => Mention<string>[] {
  return mentionFinder(
    props.flatMap(({ name, aliases }) =>
      [name, ...aliases].map((one): [string, string] => [one, name]),
    ),
  );
}

/** `byName` finds the props' whole names. */
export function propFinder(props: Prop[], byName: (text: string) => Mention<string>[]): FindProps {
  const heads = new Map<string, Prop[]>();
  for (const prop of props) {
    const head = headOf(prop.name);
    if (head.length > 2 && head !== prop.name.toLowerCase() && !isNoProp(head))
      heads.set(head, [...(heads.get(head) ?? []), prop]);
  }
  const byHead = mentionFinder([...heads]);
  return (text) => {
    const whole = byName(text);
    const starts = new Set(whole.map(({ start }) => start));
    const ends = new Set(whole.map(({ end }) => end));
    const short = byHead(text).flatMap(({ value, start, end }) => {
      const attributes =
        starts.has(start) || ends.has(end) ? undefined : attributesBefore(text, start);
      const meant = attributes ? value.filter((prop) => fits(prop, attributes)) : [];
      return meant.length > 0 ? { value: meant.map(({ name }) => name), start, end } : [];
    });
    return [...whole.map((one) => ({ ...one, value: [one.value] })), ...short]
      .filter(({ start, end }) => {
        const isVerb =
          /^\p{Ll}/u.test(text.slice(start, end)) &&
          AS_VERB.test(text.slice(Math.max(0, start - 8), start));
        return !isVerb && !namesAnotherThing(text, start, end);
      })
      .sort((a, b) => a.start - b.start);
  };
}
