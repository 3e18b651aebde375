import clsx from 'clsx';
import { Hand, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { nameBudget } from '@/lib/client/budget-words';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';
import type { Budget, BudgetRequest } from '@/lib/credits/budget.contract';
import { SLOW_POLLING, useBudgets, useWaitingRequests } from './use-budgets';

/** Shows the most urgent budget warning or request beside the balance. */
export function BudgetNotice(): ReactNode {
  const { role, workspaceId } = useSession().viewer;
  return role === 'owner' ? <OwnerNotice workspaceId={workspaceId} /> : <MemberNotice />;
}

function OwnerNotice({ workspaceId }: { workspaceId: string }): ReactNode {
  const budgets = useBudgets(workspaceId).data?.budgets;
  const waiting = useWaitingRequests().data?.pages.flatMap((page) => page.requests);
  return <Pill budgets={budgets} waiting={waiting} />;
}

function MemberNotice(): ReactNode {
  const { data } = useOperation('get_balance', {}, SLOW_POLLING);
  const waiting = data?.requests.filter(({ status }) => status === 'pending');
  return <Pill budgets={data?.budgets} waiting={waiting} />;
}

interface Concern {
  text: string;
  detail: string;
  href: string;
  icon: typeof Hand;
  tone: string;
}

function concernOf(budgets: Budget[], waiting: BudgetRequest[]): Concern | undefined {
  const [request] = waiting;
  if (request) {
    return {
      text: `${countOf(waiting.length, 'request')} waiting`,
      detail: 'For more credits',
      href: waiting.length === 1 ? paths.approval(request.approvalId) : paths.credits,
      icon: Hand,
      tone: 'border-accent/35 bg-accent/8 text-accent-ink',
    };
  }
  const full = budgets.filter(({ warning }) => warning === 100);
  const warned = full.length > 0 ? full : budgets.filter(({ warning }) => warning);
  if (warned.length === 0) return undefined;
  return {
    text: `${countOf(warned.length, 'budget')} ${full.length > 0 ? 'used up' : 'running low'}`,
    detail: warned.map((budget) => `The ${nameBudget(budget)}`).join('\n'),
    href: paths.credits,
    icon: TriangleAlert,
    tone:
      full.length > 0
        ? 'border-danger/35 bg-danger/6 text-danger'
        : 'border-warning/35 bg-warning/6 text-warning',
  };
}

function Pill({
  budgets = [],
  waiting = [],
}: {
  budgets?: Budget[];
  waiting?: BudgetRequest[];
}): ReactNode {
  const concern = concernOf(budgets, waiting);
  return (
    <div aria-live="polite" className="print:hidden">
      {concern && (
        <Link
          href={concern.href}
          title={concern.detail}
          className={clsx(
            'mr-2 flex h-8 min-w-8 items-center justify-center gap-1.5 rounded-full border text-[13px] font-medium hover:border-current md:px-3',
            concern.tone,
          )}
        >
          <concern.icon className="size-4" />
          <span className="max-md:sr-only">{concern.text}</span>
        </Link>
      )}
    </div>
  );
}
