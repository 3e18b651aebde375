import type { ReactNode } from 'react';
import { Section } from '@/components/ui/section';
import { formatMoment } from '@/lib/client/format';
import type { Inspection } from '@/lib/client/recoveries';

type JobEvent = Inspection['events'][number];

/** By the rows of the state table in docs/jobs.md. */
const STEPS: Record<string, string> = {
  T1: 'Asked for, and its credits held',
  T2: 'Sent to the provider',
  T3: 'Cancelled before it was sent',
  T4: 'It could not be sent',
  T5: 'The provider took it',
  T6: 'The result arrived and was stored',
  T7: 'The provider did not take it',
  T8: 'The provider gave no result',
  T9: 'No clear answer came',
  T10: 'Stopped at the provider',
  T11: 'The studio stopped waiting',
  T12: 'Delivered and charged',
  T13: 'The result could not be delivered',
  T14: 'A cancel was asked for',
  T15: 'The result came after all, for free',
};

function wordsOf({ transition, status }: JobEvent): string {
  const step = STEPS[transition] ?? 'The job changed';
  const isReleased = (status === 'failed' || status === 'cancelled') && transition !== 'T15';
  return isReleased ? `${step}, and the credits came back` : step;
}

export function Timeline({ events }: Pick<Inspection, 'events'>): ReactNode {
  return (
    <Section title="Timeline">
      <ol aria-label="Timeline">
        {events.map((event) => (
          <li key={event.version} className="group relative pb-4 pl-6 last:pb-0">
            <span className="absolute top-2.5 left-1 h-full border-l border-edge group-last:hidden" />
            <span className="absolute top-1.5 left-0 size-2.25 rounded-full bg-edge group-last:bg-accent" />
            <div className="flex justify-between gap-x-4 max-sm:flex-col">
              <p className="font-medium">{wordsOf(event)}</p>
              <time dateTime={event.at} className="shrink-0 text-[13px] text-muted tabular-nums">
                {formatMoment(event.at)}
              </time>
            </div>
            {/* The detail of a send is the model's id, which the page has already named. */}
            {event.detail && event.transition !== 'T2' && (
              <p className="mt-0.5 text-[13px] text-muted">{event.detail}</p>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
