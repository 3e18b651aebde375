import type { ReactNode } from 'react';
import { Age } from '@/components/ui/age';
import { Badge } from '@/components/ui/badge';
import type { OutputOf } from '@/lib/client/call';
import { countOf, formatMoment } from '@/lib/client/format';

type Delivery = OutputOf<'get_webhook'>['deliveries'][number];

function State({ deliveredAt, nextAttemptAt, lastError }: Delivery): ReactNode {
  if (deliveredAt) return <Badge tone="accent">Delivered</Badge>;
  if (!nextAttemptAt) return <Badge tone="danger">Not delivered</Badge>;
  return lastError ? <Badge tone="warning">Will retry</Badge> : <Badge>Sending</Badge>;
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { budget, percent, createdAt, attempts, lastError, nextAttemptAt } = delivery;
  return (
    <li className="flex items-start gap-4 p-4">
      <div className="min-w-0 flex-1">
        <p>
          <bdi className="font-medium">{budget.name}</bdi> reached {percent}% of the {budget.kind}{' '}
          budget
        </p>
        <p className="mt-0.5 text-[13px] text-muted">
          <Age time={createdAt} /> · {countOf(attempts, 'attempt')}
          {lastError && ` · ${lastError}`}
          {lastError && nextAttemptAt && ` Next on ${formatMoment(nextAttemptAt)}.`}
        </p>
      </div>
      <State {...delivery} />
    </li>
  );
}

export function WebhookDeliveries({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <h3 className="font-medium">Latest deliveries</h3>
      <ul className="divide-y card">
        {deliveries.length === 0 && (
          <li className="p-6 text-center text-muted">No warning has been sent yet.</li>
        )}
        {deliveries.map((delivery) => (
          <DeliveryRow key={delivery.alertId} delivery={delivery} />
        ))}
      </ul>
    </div>
  );
}
