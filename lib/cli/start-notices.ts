import type { Studio } from '@/lib/operations/studio';
import { RESTORE_WARNINGS } from '@/lib/operator/confirmation/confirm-studio.contract';
import { countHeldJobs } from '@/lib/operator/confirmation/held-jobs';
import { prepareRestoreLink } from '@/lib/operator/confirmation/restore-link';
import { prepareSetUp } from '@/lib/operator/set-up';

/** The notices to print at start, each with a new one-time link if it needs one. */
export async function prepareNotices(studio: Studio): Promise<string[]> {
  const notices: string[] = [];
  const setUpLink = await prepareSetUp(studio);
  if (setUpLink)
    notices.push(`Create the administrator with this one-time link:\n  ${setUpLink}\n`);
  const restoreLink = await prepareRestoreLink(studio);
  if (restoreLink) {
    notices.push(
      [
        'This studio was restored from a backup, and its people and keys are suspended.',
        ...Object.values(RESTORE_WARNINGS),
        `Review and confirm them with this one-time link:\n  ${restoreLink}\n`,
      ].join('\n'),
    );
  }
  const heldJobs = await countHeldJobs(studio.db);
  if (heldJobs > 0) {
    notices.push(
      `This studio is a copy, and the original may buy the same jobs. Queued jobs that are held: ${heldJobs}.\nAn administrator can send or cancel them in the studio's banner, or with confirm_studio.\n`,
    );
  }
  return notices;
}
