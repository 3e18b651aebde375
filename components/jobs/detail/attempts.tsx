import type { ReactNode } from 'react';
import { Section } from '@/components/ui/section';
import { formatDollars, formatMoment } from '@/lib/client/format';
import type { Inspection } from '@/lib/client/recoveries';

const OUTCOMES: Record<string, string> = {
  completed: 'Brought the result',
  accepted: 'Taken by the provider',
  refused: 'Not taken',
  rejected: 'Gave no result',
  unknown: 'No clear answer',
};

export function Attempts({ attempts }: Pick<Inspection, 'attempts'>): ReactNode {
  return (
    <Section title="Attempts" description="Each time that it was sent to the provider.">
      {attempts.length === 0 ? (
        <p className="text-muted">It has not been sent.</p>
      ) : (
        <ol aria-label="Attempts" className="divide-y card">
          {attempts.map(
            ({ number, outcome, startedAt, providerRequestId, costUsd, costIsEstimate }) => (
              <li key={number} className="px-4 py-3 text-[13px] text-muted">
                <div className="flex justify-between gap-x-4 max-sm:flex-col">
                  <p className="text-sm font-medium text-ink">
                    {number}. {OUTCOMES[outcome ?? ''] ?? 'No answer'}
                  </p>
                  <time dateTime={startedAt} className="tabular-nums">
                    {formatMoment(startedAt)}
                  </time>
                </div>
                {providerRequestId && (
                  <p className="mt-0.5">
                    The provider’s id:{' '}
                    <span className="font-mono text-xs select-all">{providerRequestId}</span>
                  </p>
                )}
                {costUsd !== undefined && (
                  <p className="mt-0.5">
                    The provider’s bill: {formatDollars(costUsd)}
                    {costIsEstimate && ' (estimated)'}
                  </p>
                )}
              </li>
            ),
          )}
        </ol>
      )}
    </Section>
  );
}
