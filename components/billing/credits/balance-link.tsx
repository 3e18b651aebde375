import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useOperation } from '@/lib/client/use-operation';

export function BalanceLink(): ReactNode {
  const { data: balance } = useOperation('get_balance', {});
  return (
    <Link
      href={paths.credits}
      className="flex h-8 shrink-0 items-center gap-2 rounded-full border bg-raised px-3 text-[13px] font-medium tabular-nums hover:border-edge"
    >
      <Coins className={balance?.available === 0 ? 'size-4 text-warning' : 'size-4 text-muted'} />
      <span className="sr-only">Balance: </span>
      {balance ? countOf(balance.available, 'credit') : '… credits'}
    </Link>
  );
}
