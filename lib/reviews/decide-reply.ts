import { APPROVED_THEN, WITHDREW } from '@/lib/rules/withdrawals';
import type { Words } from './client-review.contract';

interface Said {
  author: string;
  text: string;
  approves: boolean;
}

interface Withdrawn {
  id: number;
  text: string;
  approves: false;
  withdrawnAt: Date;
}

/**
 * Decides which replies to add and which approvals to withdraw, given the earlier replies on one
 * picture or shot, oldest first. A repeat of a reply whose answer was lost changes nothing, but the
 * same words about a shot that has changed are no repeat.
 */
export function decideReply<Earlier extends Said & { id: number }>(
  earlier: Earlier[],
  { name: author, text, approves, withdraws }: Words,
  isAboutTheSame: (one: Earlier) => boolean = () => true,
): { added: Said[]; withdrawn: Withdrawn[] } {
  const own = earlier.filter((one) => one.author === author);
  const last = own.findLast(isAboutTheSame);
  const withdrawn = (withdraws ? own.filter((one) => one.approves) : []).map((one) => ({
    id: one.id,
    text: one.text || APPROVED_THEN,
    approves: false as const,
    withdrawnAt: new Date(),
  }));
  const isRepeat = last?.text === text && last.approves === approves;
  // A second tab may still offer Approve.
  const approvesAnew = approves && !own.some((one) => one.approves && isAboutTheSame(one));
  const added = [
    ...(withdrawn.length > 0 ? [{ author, text: WITHDREW, approves: false }] : []),
    ...((text || approvesAnew) && !isRepeat ? [{ author, text, approves }] : []),
  ];
  return { added, withdrawn };
}
