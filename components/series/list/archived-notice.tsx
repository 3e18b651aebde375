import { Archive } from 'lucide-react';
import { useParams } from 'next/navigation';
import { use, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ArchivedContext, useIsEditor } from '@/lib/client/session';
import { useSeriesActions } from './use-series-actions';

export function ArchivedNotice(): ReactNode {
  return use(ArchivedContext) && <Banner />;
}

function Banner(): ReactNode {
  const { restore } = useSeriesActions(useParams<{ flowId: string }>().flowId);
  return (
    <div className="flex min-h-12 items-center gap-3 border-b bg-panel px-4 py-2 sm:px-6">
      <Archive className="size-4 shrink-0 text-muted" />
      <p className="flex-1">
        This series is archived. Nothing in it can be changed or drawn, and its review links are
        paused.
      </p>
      {useIsEditor() && (
        <Button size="small" busy={restore.isPending} onClick={restore.run}>
          Restore series
        </Button>
      )}
    </div>
  );
}
