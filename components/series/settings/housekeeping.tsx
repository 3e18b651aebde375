import { Archive, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { useIsEditor } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';
import { useSeriesActions } from '../list/use-series-actions';

export function Housekeeping({ flow }: { flow: Flow }): ReactNode {
  const { duplicate, archive } = useSeriesActions(flow.flowId);
  if (!useIsEditor()) return null;
  return (
    <Section
      title="Duplicate or archive"
      description="A duplicate has the same cast and pictures, and is free. An archived series leaves the list and is read-only until you restore it."
    >
      <div className="flex flex-wrap gap-2">
        <Button icon={Copy} busy={duplicate.isPending} onClick={duplicate.run}>
          Duplicate series
        </Button>
        {!flow.archived && (
          <Button icon={Archive} busy={archive.isPending} onClick={archive.run}>
            Archive series
          </Button>
        )}
      </div>
    </Section>
  );
}
