import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/ui/load-failure';
import { Section } from '@/components/ui/section';
import { ShowMore } from '@/components/ui/show-more';
import { Skeleton } from '@/components/ui/skeleton';
import { RequestList } from './request-list';
import { useWaitingRequests } from './use-budgets';

export function WaitingRequests({ description }: { description: string }): ReactNode {
  return (
    <Section title="Waiting requests" description={description}>
      <Requests />
    </Section>
  );
}

function Requests(): ReactNode {
  const pages = useWaitingRequests();
  if (pages.isPending) return <Skeleton block="h-17.5" />;
  if (!pages.data) return <LoadFailure what="the requests" query={pages} />;
  const requests = pages.data.pages.flatMap((page) => page.requests);
  if (requests.length === 0)
    return <p className="card p-6 text-center text-muted">Nobody is waiting for an answer.</p>;
  return (
    <div>
      <RequestList requests={requests} />
      <ShowMore pages={pages} />
    </div>
  );
}
