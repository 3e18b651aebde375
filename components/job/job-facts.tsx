import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatMoment } from '@/lib/client/format';
import { moneyOf } from '@/lib/client/job-words';
import { paths } from '@/lib/client/paths';
import type { Inspection } from '@/lib/client/recoveries';
import { useCatalog } from '@/lib/client/use-catalog';
import { useOperation } from '@/lib/client/use-operation';
import { wardrobeOf } from '@/lib/client/wardrobe';
import type { Job } from '@/lib/jobs/job.contract';
import { EVERYDAY, findByName } from '@/lib/platform/names';

export function JobFacts({ inspection: { job, size } }: { inspection: Inspection }): ReactNode {
  const { labelOf } = useCatalog();
  const pixels = job.image ? `${job.image.width} × ${job.image.height}` : size?.replace('x', ' × ');
  return (
    <dl className="mt-1 divide-y border-t text-[13px]">
      <Fact name="Credits">{moneyOf(job)}</Fact>
      <Fact name="Model">{labelOf(job.model)}</Fact>
      {pixels && <Fact name="Size">{pixels}</Fact>}
      <Fact name="Bought by">
        <bdi>{job.boughtBy}</bdi>
      </Fact>
      <Fact name="Asked for">{formatMoment(job.createdAt)}</Fact>
      {job.seriesId && <Place flowId={job.seriesId} subject={job.subject} />}
      {job.retryOf && (
        <Fact name="Retry of">
          <Link href={paths.job(job.retryOf)} className="link">
            The earlier job
          </Link>
        </Fact>
      )}
      <Fact name="Job id">
        <span className="font-mono text-xs select-all">{job.jobId}</span>
      </Fact>
    </dl>
  );
}

/** Under today's names. A character who has left the cast has no page to link to. */
function Place({ flowId, subject }: { flowId: string; subject: Job['subject'] }): ReactNode {
  const { data: flow } = useOperation('get_flow', { flowId });
  const character = flow?.characters.find(({ id }) => id === subject?.id);
  const look = character && findByName(wardrobeOf(character), subject?.outfit ?? EVERYDAY);
  const tab = look && look.key !== EVERYDAY ? `?outfit=${look.key}` : '';
  return (
    <Fact name="For">
      <Link href={paths.cast(flowId)} className="link">
        <bdi>{flow?.name ?? 'Its series'}</bdi>
      </Link>
      {character && (
        <>
          <span className="text-muted"> / </span>
          <Link href={paths.character(flowId, character.id) + tab} className="link">
            <bdi>{character.name}</bdi>
          </Link>
        </>
      )}
    </Fact>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-[6rem_minmax(0,1fr)] items-baseline py-2">
      <dt className="text-muted">{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}
