import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { NewWorkspaceDialog } from '@/components/shell/new-workspace-dialog';
import { Button } from '@/components/ui/button';
import type { WorkspaceForecast } from '@/lib/billing/reports/get-overview.contract';
import { formatNumber } from '@/lib/client/format';
import { distinctWorkspaces } from '@/lib/client/namesakes';
import { FigureTable } from '../reports/figure-table';
import { LedgerLink } from '../reports/ledger-link';
import { ReportSection } from '../reports/report-section';
import { formatAverage } from '../reports/words';
import { DaysLeft } from './headlines';

export function WorkspaceTable({ workspaces }: { workspaces: WorkspaceForecast[] }): ReactNode {
  const [isCreating, setCreating] = useState(false);
  return (
    <ReportSection
      title="Workspaces"
      description="As of now, whatever the dates. Each has credits of its own."
      tools={
        <Button size="small" icon={Plus} onClick={() => setCreating(true)}>
          New workspace
        </Button>
      }
    >
      <FigureTable
        label="Workspaces"
        rows={distinctWorkspaces(workspaces)}
        columns={[
          {
            heading: 'Workspace',
            cell: ({ workspaceId, name }) => (
              <LedgerLink filters={{ workspaceId }}>{name}</LedgerLink>
            ),
          },
          { heading: 'Available', cell: ({ available }) => formatNumber(available) },
          { heading: 'Held', cell: ({ held }) => formatNumber(held) },
          { heading: 'Credits a day', cell: ({ burnPerDay }) => formatAverage(burnPerDay) },
          { heading: 'Days left', cell: ({ daysLeft }) => <DaysLeft days={daysLeft} /> },
        ]}
      />
      {isCreating && <NewWorkspaceDialog opens={false} onClose={() => setCreating(false)} />}
    </ReportSection>
  );
}
