import type { Words } from './client-review.contract';

interface Said {
  author: string;
  text: string;
  approves: boolean;
}

/** These stand in the record, where the team and agents read them among the comments. */
const APPROVED_THEN = 'Approved this, and withdrew that later.';
const WITHDREW = 'Withdrew the approval.';

/**
 * What a client's words do to the replies on one picture, which come oldest first: the replies to
 * add, and the approvals that become comments. Nothing, for a repeat of a reply whose answer was lost.
 */
export function decideReply(
  earlier: (Said & { id: number })[],
  { name: author, text, approves, withdraws }: Words,
): { added: Said[]; withdrawn: { id: number; text: string; approves: false }[] } {
  const own = earlier.filter((one) => one.author === author);
  const last = own.at(-1);
  const withdrawn = (withdraws ? own.filter((one) => one.approves) : []).map((one) => ({
    id: one.id,
    text: one.text || APPROVED_THEN,
    approves: false as const,
  }));
  const isRepeat = last?.text === text && last.approves === approves;
  const added = [
    ...(withdrawn.length > 0 ? [{ author, text: WITHDREW, approves: false }] : []),
    ...((text || approves) && !isRepeat ? [{ author, text, approves }] : []),
  ];
  return { added, withdrawn };
}
