import clsx from 'clsx';
import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CirclePause,
  Clock,
  Hourglass,
  LoaderCircle,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { displayStatusOf, type Phase, type DisplayStatus } from '@/lib/client/job-words';
import { useCatalog } from '@/lib/client/use-catalog';
import { useNow } from '@/lib/client/use-now';
import type { Job } from '@/lib/jobs/job.contract';

const PHASES = {
  working: { Icon: LoaderCircle, look: 'animate-spin text-accent-ink' },
  slow: { Icon: Hourglass, look: 'text-warning' },
  waiting: { Icon: Clock, look: 'text-muted' },
  paused: { Icon: CirclePause, look: 'text-warning' },
  unsure: { Icon: CircleHelp, look: 'text-warning' },
  failed: { Icon: CircleAlert, look: 'text-danger' },
  done: { Icon: CircleCheck, look: 'text-accent-ink' },
  stopped: { Icon: Ban, look: 'text-muted' },
};

export function PhaseIcon({ phase, className }: { phase: Phase; className: string }): ReactNode {
  const { Icon, look } = PHASES[phase];
  return <Icon className={clsx('shrink-0', look, className)} />;
}

/** A job becomes slow by time alone, which no event tells of. */
const CHECK_EVERY_MS = 10_000;

export function useDisplayStatus(job: Job): DisplayStatus {
  return displayStatusOf(job, useCatalog().pauseOf(job.model), useNow(CHECK_EVERY_MS));
}

export function JobStatus({ job }: { job: Job }): ReactNode {
  const { phase, label } = useDisplayStatus(job);
  return (
    <span className="inline-flex items-center gap-1.5 text-[13px] font-medium whitespace-nowrap">
      <PhaseIcon phase={phase} className="size-4" />
      {label}
    </span>
  );
}
