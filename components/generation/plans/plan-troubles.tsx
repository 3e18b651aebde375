import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Notice } from '@/components/ui/notice';
import { subjectLabel } from '@/lib/client/designs';
import { countOf, formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { Need } from '@/lib/client/plan-words';

/** The Jobs screen has the rest. */
const MAX_NAMED = 3;

/** Why pictures that were ordered have not come, and what that did to the credits. */
export function PlanTroubles({ needs }: { needs: Need[] }): ReactNode {
  const failed = needs.filter(({ trouble }) => trouble?.status === 'failed');
  const unclear = needs.filter(({ trouble }) => trouble?.status === 'ambiguous');
  if (failed.length + unclear.length === 0) return null;
  return (
    <Notice tone="warning" quiet>
      <ul className="flex flex-col gap-1 wrap-anywhere">
        {failed.slice(0, MAX_NAMED).map(({ subject, trouble }) => (
          <li key={trouble?.jobId}>
            <bdi className="font-medium">{subjectLabel(subject)}</bdi> was not drawn, and not
            charged. {trouble?.error?.message}
          </li>
        ))}
        {failed.length > MAX_NAMED && (
          <li>The same goes for {formatNumber(failed.length - MAX_NAMED)} more.</li>
        )}
        {unclear.length > 0 && (
          <li>
            We can’t tell whether the provider took {countOf(unclear.length, 'picture')}. The
            credits are held, and come back if nothing arrives.
          </li>
        )}
      </ul>
      <Link href={paths.jobs({ status: 'needs_attention' })} className="inline-block py-1 link">
        See what you can do
      </Link>
    </Notice>
  );
}
