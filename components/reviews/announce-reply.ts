import { toast } from 'sonner';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { StudioEvent } from '@/lib/rules/studio-event';

const NOTICE_MS = 10_000;

export function announceReply(
  { flowId, reply }: Extract<StudioEvent, { type: 'review' }>,
  open: (path: string) => void,
): void {
  if (!reply) return;
  const said = reply.approves ? 'approved' : 'commented on';
  toast(
    `${isolate(reply.author)} ${reply.withdraws ? 'withdrew the approval of' : said} ${isolate(reply.picture)}`,
    {
      id: `review ${flowId}`,
      duration: NOTICE_MS,
      action: { label: 'Read', onClick: () => open(paths.reviews(flowId)) },
    },
  );
}

/** Warns that this tab's edit overrode a client's approval. */
export function announceWarning(warning: string): void {
  // Shown away from the edit's own Undo toast, which would cover it.
  toast.warning(warning, { id: warning, position: 'bottom-center', duration: NOTICE_MS });
}
