import { Bot } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { toast } from 'sonner';
import { preloadCandidate } from '@/components/generation/candidates/preload-candidate';
import { announceReply, announceWarning } from '@/components/reviews/announce-reply';
import { ConnectionStatus } from '@/components/shell/connection-status';
import { onApprovalWarning } from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { keyOf } from '@/lib/client/query-client';
import { useSession } from '@/lib/client/session';
import { useLiveUpdates } from '@/lib/client/use-live-updates';
import type { Flow } from '@/lib/series/flow.contract';

/** Long enough to be seen by someone who looks over from the agent's window. */
const AGENT_NOTICE_MS = 8_000;

/** Refetches on events, toasts an agent's edits, and shows when the connection is lost. */
export function LiveUpdates(): ReactNode {
  const { client } = useSession();
  const router = useRouter();
  useEffect(() => onApprovalWarning(announceWarning), []);
  const isConnected = useLiveUpdates((event) => {
    if (event.type === 'job' && event.assetId) preloadCandidate(client, event.jobId, event.assetId);
    if (event.type === 'review') announceReply(event, router.push);
    if ((event.type !== 'flow' && event.type !== 'episode') || !event.byAgent) return;
    const { flowId, version, author } = event;
    const flow = client.getQueryData<Flow>(keyOf('get_flow', { flowId }));
    const episodeId = event.type === 'episode' ? event.episodeId : undefined;
    const name = episodeId
      ? flow?.episodes.find((one) => one.episodeId === episodeId)?.title
      : flow?.name;
    const what = name ? isolate(name) : episodeId ? 'an episode' : 'a series';
    const verbPhrase = `${version === 1 ? 'created' : 'edited'} ${what}`;
    toast(`${isolate(author)} ${verbPhrase}`, {
      id: flowId,
      icon: <Bot />,
      action: { label: 'Review', onClick: () => router.push(paths.history(flowId, episodeId)) },
      duration: AGENT_NOTICE_MS,
    });
  });

  return <ConnectionStatus isConnected={isConnected} />;
}
