import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { paths, type Filters } from '@/lib/client/paths';

/** A name or a figure that leads to the entries behind it. */
export function LedgerLink({
  filters,
  children,
}: {
  filters: Filters;
  children: ReactNode;
}): ReactNode {
  return (
    <Link
      href={paths.ledger(filters)}
      // Kept short, because a report has hundreds of these links.
      className="underline decoration-edge underline-offset-4 hover:text-accent-ink hover:decoration-current print:no-underline"
    >
      <bdi>{children}</bdi>
    </Link>
  );
}
