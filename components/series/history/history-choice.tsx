import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Filter } from '@/components/ui/filter';
import { paths } from '@/lib/client/paths';
import type { Flow } from '@/lib/series/flow.contract';

/** Each episode has a history of its own, apart from the series'. */
export function HistoryChoice({ flow, episodeId }: { flow: Flow; episodeId?: string }): ReactNode {
  const router = useRouter();
  if (flow.episodes.length === 0) return null;
  return (
    <Filter
      name="History of"
      size="normal"
      all="Cast, places and style"
      choices={flow.episodes.map((one) => ({
        value: one.episodeId,
        label: `Episode: ${one.title}`,
      }))}
      value={episodeId}
      onChange={(chosen) => router.push(paths.history(flow.flowId, chosen || undefined))}
    />
  );
}
