import type { Candidate } from '@/lib/generation/candidate.contract';
import { inWords } from '@/lib/rules/list-in-words';
import { lookLabel } from './designs';
import { isolate } from './format';

/** "Ana approved option 3", for a candidate or several. */
export function approvalWords(approved: Candidate[]): string {
  const who = approved.flatMap(({ approvedBy = [] }) => approvedBy.map(isolate));
  const options = approved.map(({ number, subject }) =>
    lookLabel(subject) ? `option ${number} (${lookLabel(subject)})` : `option ${number}`,
  );
  return `${inWords(who)} approved ${inWords(options)}`;
}

/** The approved candidates of the looks whose kept picture is not an approved one. */
export function notKept(approved: Candidate[]): Candidate[] {
  const settled = approved.flatMap(({ kept, subject }) => (kept ? lookLabel(subject) : []));
  return approved.filter(({ subject }) => !settled.includes(lookLabel(subject)));
}
