import { SearchX } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { LoadFailure } from '@/components/ui/load-failure';
import { explain, isMissing } from '@/lib/client/failures';

/** A retry cannot fix invalid filters in the address, so that case has its own message. */
export function ReportFailure(props: ComponentProps<typeof LoadFailure>): ReactNode {
  const pathname = usePathname();
  if (!isMissing(props.query.error)) return <LoadFailure {...props} />;
  return (
    <EmptyState
      icon={SearchX}
      title="These filters cannot be used"
      actions={<LinkButton href={pathname}>Clear the filters</LinkButton>}
    >
      {explain(props.query.error)}
    </EmptyState>
  );
}
