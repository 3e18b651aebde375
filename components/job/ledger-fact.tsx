import type { ReactNode } from 'react';
import { Fact } from '@/components/ui/facts';
import { Link } from '@/components/ui/link';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';

/** For an administrator: the way to a job's entries, where its charge can be refunded. */
export function LedgerFact({ jobId }: { jobId: string }): ReactNode {
  const filter = { job_id: jobId };
  const refunded = useOperation('list_transfers', filter).data?.totals.refund ?? 0;
  return (
    <Fact name="Ledger">
      <Link href={paths.ledger(filter)} className="link">
        Its entries
      </Link>
      {refunded > 0 && ` · ${countOf(refunded, 'credit')} refunded`}
    </Fact>
  );
}
