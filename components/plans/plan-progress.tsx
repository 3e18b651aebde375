import { Square } from 'lucide-react';
import { Progress } from 'radix-ui';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button, LinkButton } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { formatNumber } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useAction } from '@/lib/client/use-action';
import type { Plan } from './use-plan';

export function PlanProgress({ run }: { run: Plan['running'][number] }): ReactNode {
  const { workId, jobCount, endedCount } = run;
  const cancel = useAction('cancel_work', 'plan_generation', 'get_balance');
  const stop = (): unknown =>
    cancel
      .mutateAsync({ workId })
      .then(
        () => toast('Stopped. You pay only for pictures that the provider had already started.'),
        toastError,
      );
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t pt-3">
      <p className="font-medium tabular-nums">
        {cancel.isSuccess ? 'Stopping' : 'Drawing'}: {formatNumber(endedCount)} of{' '}
        {formatNumber(jobCount)} done
      </p>
      <Progress.Root
        aria-label="Pictures done"
        value={endedCount}
        max={jobCount}
        className="h-1.5 min-w-24 flex-1 overflow-hidden rounded-full bg-line"
      >
        <Progress.Indicator
          className="h-full bg-accent transition-[width]"
          style={{ width: `${(100 * endedCount) / jobCount}%` }}
        />
      </Progress.Root>
      <LinkButton variant="ghost" size="small" href={paths.jobs({ workId })}>
        Jobs
      </LinkButton>
      <Button
        size="small"
        icon={Square}
        busy={cancel.isPending}
        disabled={cancel.isSuccess}
        onClick={stop}
      >
        Stop
      </Button>
    </div>
  );
}
