import { toast } from 'sonner';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { StudioEvent } from '@/lib/platform/events';

const NOTICE_MS = 10_000;

export function announceReply(
  { flowId, reply }: Extract<StudioEvent, { type: 'review' }>,
  open: (path: string) => void,
): void {
  if (!reply) return;
  toast(
    `${isolate(reply.author)} ${reply.approves ? 'approved' : 'commented on'} ${isolate(reply.picture)}`,
    {
      id: `review ${flowId}`,
      duration: NOTICE_MS,
      action: { label: 'Read', onClick: () => open(paths.reviews(flowId)) },
    },
  );
}
