import { mentionFinder, weightOf, type Mention } from '../episodes/mentions';
import { capitalised, cutTo, isCapitals, sentencesOf } from './text';

const MAX_LENGTH = 400;

/** The rest of the name that a cue shortens, as in "MARA VOSS". */
const SURNAME = /^(?: \p{Lu}[\p{L}'’-]+){0,3}/u;
const BRACKETS = /^ ?[(（]([^()（）]+)[)）]/;
const APPOSITION = /^ ?(?:[,，、:：]|--|[–—]|- ) ?/;
/** Where "MARA, 30s, a red coat, walks in" stops describing her. */
const VERB =
  /^(?!(?:wears|has|sports|glasses|freckles|braces|dreadlocks|jeans|eyes|arms|hands|sleeves|boots|\w+ties|his|\w+(?:ss|ous))\b)(?:is|are|was|and|then|but|\w+ly [a-z]+s|[a-z]+s)\b/;
const RUSSIAN_VERB = /^(?:\p{Ll}+ )?\p{Ll}+(?:[еёи]т|тся)(?: |$)/u;
const NO_PLACE = /^\p{Ll}|\b([Ss]?[Hh]e|[Tt]hey|[Ww]e)\b/u;
const MORE = /^(He|She)(['’]s| is| has| wears) /;

function describedAfter(rest: string): string {
  const named = rest.replace(SURNAME, '');
  const [brackets = '', inside = ''] = BRACKETS.exec(named) ?? [];
  const after = named.slice(brackets.length);
  const clauses = APPOSITION.test(after)
    ? after.replace(APPOSITION, '').split(/, | -- | [–—] /)
    : [];
  const end = clauses.findIndex((clause) => VERB.test(clause) || RUSSIAN_VERB.test(clause));
  return [
    /^\d{1,3}$/.test(inside) ? `Age ${inside}` : inside,
    ...clauses.slice(0, end < 0 ? undefined : end),
  ]
    .filter(Boolean)
    .join(', ')
    .replace(/[.。]$/, '');
}

interface Proposal {
  text: string;
  rank: number;
}

function proposalAt(
  sentence: string,
  next: string,
  mention: Mention<string>,
  others: Mention<string>[],
): Proposal {
  const following = others.find(({ start }) => start > mention.start);
  const described = describedAfter(
    sentence.slice(mention.end, following?.start).replace(/,? (and|и) $/, ''),
  ).replace(/[,，、 ]$/, '');
  const inCapitals = isCapitals(sentence.slice(mention.start, mention.end));
  const more = MORE.test(next) && !following ? next : '';
  const text = described
    ? `${capitalised(described)}${more && '.'} ${more}`
    : `${sentence.replace(/[:：]$/, '')} ${more}`;
  // A writer introduces someone in capitals. Later, a comma after a name introduces nobody.
  return {
    text: cutTo(text, MAX_LENGTH),
    rank: (weightOf(sentence, mention) === 'sure' ? 2 : 0) + Number(inCapitals),
  };
}

/** For each name, what the script says when it brings that character in. */
export function proposeDescriptions(
  names: string[],
  notes: string[],
  actions: string[],
): Map<string, string> {
  const find = mentionFinder(names.map((name) => [name, name]));
  const best = new Map<string, Proposal>();
  for (const note of notes) {
    const [first] = find(note);
    const rest = first && first.start < 5 ? note.slice(first.end).replace(SURNAME, '') : '';
    const text = rest
      .replace(/^[ ,，、:：.…–—-]{1,9}/, '')
      .replace(/^[(（]([^()（）]+)[)）]/, '$1');
    if (first && text)
      best.set(first.value, { text: cutTo(capitalised(text), MAX_LENGTH), rank: Infinity });
  }
  for (const action of actions) {
    const sentences = sentencesOf(action).map((sentence) => sentence.slice(0, 2 * MAX_LENGTH));
    sentences.forEach((sentence, index) => {
      const mentions = find(sentence).filter((one) => weightOf(sentence, one) !== 'none');
      for (const mention of mentions) {
        const rank = best.get(mention.value)?.rank ?? -1;
        if (rank > 2) continue;
        const proposal = proposalAt(sentence, sentences[index + 1] ?? '', mention, mentions);
        if (proposal.rank > rank) best.set(mention.value, proposal);
      }
    });
  }
  return new Map([...best].map(([name, { text }]) => [name, text]));
}

/** The sentences that open a scene, up to the first with somebody in it. */
export function describePlace(action: string, isPeopled: (sentence: string) => boolean): string {
  const sentences = sentencesOf(action.slice(0, 2 * MAX_LENGTH));
  const end = sentences.findIndex((one) => isPeopled(one) || NO_PLACE.test(one));
  return cutTo(sentences.slice(0, end < 0 ? undefined : end).join(' '), MAX_LENGTH);
}
