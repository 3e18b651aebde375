import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';
import { REPORT_POLLING } from '../reports/use-report-address';

export function WaitingRequests({ workspaceId }: { workspaceId: string | undefined }): ReactNode {
  const { data } = useOperation(
    'list_budget_requests',
    { status: 'pending', workspaceId },
    REPORT_POLLING,
  );
  const count = data?.requests.length;
  if (!count) return null;
  return (
    <div className="mt-3">
      <Notice tone="info">
        {data.nextCursor && 'More than '}
        {countOf(count, 'request')} for more credits {count === 1 ? 'is' : 'are'} waiting.{' '}
        <Link href={`${paths.admin}/budgets`} className="link">
          Review {count === 1 ? 'it' : 'them'}
        </Link>
      </Notice>
    </div>
  );
}
