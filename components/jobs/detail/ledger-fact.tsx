import type { ReactNode } from 'react';
import { Fact } from '@/components/ui/facts';
import { Link } from '@/components/ui/link';
import { paths } from '@/lib/client/paths';

/** For an administrator: the way to a job's entries, where its charge can be refunded. */
export function LedgerFact({ jobId }: { jobId: string }): ReactNode {
  return (
    <Fact name="Ledger">
      <Link href={paths.ledger({ job_id: jobId })} className="link">
        Its entries
      </Link>
    </Fact>
  );
}
