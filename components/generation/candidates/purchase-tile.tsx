import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Purchase } from '@/lib/client/purchases';
import { useSession } from '@/lib/client/session';
import { StatusTile } from './status-tile';

export function PurchaseTile({
  purchase: { requestId, state },
}: {
  purchase: Purchase;
}): ReactNode {
  const { purchases } = useSession();
  const dismiss = (
    <Button variant="ghost" size="small" onClick={() => purchases.dismiss(requestId)}>
      Dismiss
    </Button>
  );
  switch (state.is) {
    case 'sending':
      return <StatusTile phase="working" title="Starting" money="" />;
    case 'short':
      return <StatusTile phase="unsure" title="Waiting for credits" money="Nothing was bought" />;
    case 'repriced':
      return (
        <StatusTile phase="unsure" title="Waiting for your answer" money="Nothing was bought" />
      );
    case 'refused':
      return (
        <StatusTile
          phase="failed"
          title="This picture was not started"
          money="Nothing was bought"
          actions={dismiss}
        >
          {state.reason}
        </StatusTile>
      );
    case 'unanswered':
      return (
        <StatusTile
          phase="unsure"
          title="The studio did not answer"
          money="Charged once at most"
          actions={dismiss}
        >
          <p className="mb-3">
            Your request may have arrived. Trying again finds it, and never buys twice.
          </p>
          <Button
            size="small"
            className="text-ink"
            onClick={() => void purchases.resume(requestId)}
          >
            Try again
          </Button>
        </StatusTile>
      );
  }
}
