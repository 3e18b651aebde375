import type { Reference } from '@/lib/rules/presence/track-scene';
import { sentencesOf } from '@/lib/rules/words/sentences';

export interface Sentence {
  start: number;
  end: number;
  references: Reference[];
}

/** A clause of an action, which can stand alone in another shot's prompt. */
export interface Deed {
  subjects: string[];
  /** From the verb on, with names for the pronouns that mean others. Empty if no verb was found. */
  words: string;
  /** All whom it names. */
  people: string[];
}

/** Bounds the work for each subject of a long sentence. */
const MAX_IN_A_CLAUSE = 8;

/** A surname, or looks in brackets. */
const INTRODUCTION = /^(?: \p{Lu}[\p{L}'’-]+){0,3} ?(?:[(（][^()（）]*[)）])?/u;
const STARTS_WITH_VERB =
  /^(?:\p{Ll}+ly )?(?!(?:his|its|as|this|glasses|jeans|eyes|\p{Ll}+(?:ties|ous|less))\b)\p{Ll}+s \S/u;
const JOINS_SUBJECTS = /^(?:,| and|, and| &) $/;

export function sentencesIn(action: string, references: Reference[]): Sentence[] {
  let [end, next] = [0, 0];
  return sentencesOf(action).map((text) => {
    const start = action.indexOf(text, end);
    end = start + text.length;
    const first = next;
    while ((references[next]?.start ?? Infinity) < end) next++;
    return { start, end, references: references.slice(first, next) };
  });
}

/** The clause after a name, without the description that an introduction puts first. */
function fromTheVerb(clause: string): string {
  const rest = clause.replace(INTRODUCTION, '');
  if (!/^[,，、]/.test(rest)) return /^['’]/.test(rest) ? '' : rest.trim();
  const parts = rest.split(', ');
  const first = parts.findIndex((part) => STARTS_WITH_VERB.test(part));
  return first < 0 ? '' : parts.slice(first).join(', ');
}

function wordsOf(action: string, start: number, end: number, others: Reference[]): string {
  let [words, from] = ['', start];
  for (const other of others.filter(({ kind }) => kind !== 'name')) {
    const name =
      other.names.join(' and ') + (other.role === 'owner' && other.kind === 'pronoun' ? "'s" : '');
    words += action.slice(from, other.start) + name;
    from = other.end;
  }
  return fromTheVerb(words + action.slice(from, end))
    .replace(/,? (?:and|as|but|while|when|then|until)$/, '')
    .replace(/[ ,.;:!。—–-]{1,9}$/, '');
}

/** What the subjects of a sentence do, in order. */
export function deedsIn(action: string, { end, references }: Sentence): Deed[] {
  let subjects: string[] = [];
  return references.flatMap((subject, at): Deed | [] => {
    if (subject.role !== 'subject' || !subject.isShown) return [];
    const after = references.slice(at + 1, at + 1 + MAX_IN_A_CLAUSE);
    const next = after.find(({ role }) => role === 'subject');
    const until = next?.start ?? end;
    subjects.push(...subject.names);
    if (next && JOINS_SUBJECTS.test(action.slice(subject.end, until))) return [];
    const own = [...new Set(subjects)];
    subjects = [];
    const others = after.filter(
      ({ start, names }) => start < until && names.some((name) => !own.includes(name)),
    );
    return {
      subjects: own,
      words: wordsOf(action, subject.end, until, others),
      people: [...own, ...others.flatMap(({ names }) => names)],
    };
  });
}
