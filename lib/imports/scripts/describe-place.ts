import { sentencesOf } from '@/lib/rules/words/sentences';
import { cutTo } from './text';

const MAX_LENGTH = 400;
const NO_PLACE = /^\p{Ll}|\b([Ss]?[Hh]e|[Tt]hey|[Ww]e)\b/u;

/** The sentences that open a scene, up to the first with somebody in it. */
export function describePlace(action: string, isPeopled: (sentence: string) => boolean): string {
  const sentences = sentencesOf(action.slice(0, 2 * MAX_LENGTH));
  const end = sentences.findIndex((one) => isPeopled(one) || NO_PLACE.test(one));
  return cutTo(sentences.slice(0, end < 0 ? undefined : end).join(' '), MAX_LENGTH);
}
