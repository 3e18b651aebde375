import type { ReactNode } from 'react';
import { LinkButton } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { findLook, lookPath, subjectLabel } from '@/lib/client/designs';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { Flow } from '@/lib/series/flow.contract';
import type { Plan } from './use-plan';

/** With more warnings of a kind than this, link to their list and not to each. */
const MAX_NAMED = 3;

interface Remedy {
  label: string;
  href: string;
}

function remediesOf(flow: Flow, { unsettled = [], castNoted = [], skipped }: Plan): Remedy[] {
  const { flowId } = flow;
  const named = unsettled.flatMap(({ subject, need }) => {
    const look = findLook(flow, subject);
    const label = `${need === 'missing' ? 'Draw' : 'Review'} ${isolate(subjectLabel(subject))}`;
    return look ? { label, href: lookPath(flowId, look) } : [];
  });
  const people = unsettled.filter(({ subject }) => subject.kind === 'character').length;
  const lists = [
    ...(people > 0 ? [{ label: 'Go to the cast', href: paths.cast(flowId) }] : []),
    ...(people < unsettled.length
      ? [{ label: 'Go to places and props', href: paths.places(flowId) }]
      : []),
  ];
  const crowded = skipped.flatMap(({ code, subject: { id, name, episodeId } }) =>
    code === 'too_many_references' && episodeId
      ? {
          label: `Leave one out of ${name?.toLowerCase()}`,
          href: paths.episode(flowId, episodeId, { shot: id }),
        }
      : [],
  );
  const toCheck = new Map(
    castNoted.map(({ id, name, episodeId = '' }) => {
      const isFew = castNoted.length <= MAX_NAMED;
      const href = paths.episode(flowId, episodeId, isFew ? { shot: id } : { show: 'notes' });
      return [
        href,
        { label: isFew ? `Check ${name?.toLowerCase()}` : 'Show the shots with notes', href },
      ];
    }),
  );
  return [
    ...[...toCheck.values()].slice(0, MAX_NAMED),
    ...(named.length > MAX_NAMED ? lists : named),
    ...crowded.slice(0, MAX_NAMED),
  ];
}

/**
 * Warns of pictures that a plan would skip or draw poorly, and links to where that can be fixed.
 */
export function PlanWarnings({ flow, plan }: { flow: Flow; plan: Plan }): ReactNode {
  if (plan.warnings.length === 0) return null;
  return (
    <Notice tone="warning" quiet>
      <ul className="flex flex-col gap-1">
        {plan.warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
      <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
        {remediesOf(flow, plan).map(({ label, href }) => (
          <LinkButton key={href} href={href} size="small" className="max-w-full">
            <span className="truncate">{label}</span>
          </LinkButton>
        ))}
      </div>
    </Notice>
  );
}
