'use client';

import { Lock } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Screen } from '@/components/shell/screen';
import { LinkButton } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { revealChosenTab, TAB_CLASS, TAB_LIST_CLASS } from '@/components/ui/tabs';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';

const OVERVIEW = { label: 'Overview', href: paths.admin };
export const ADMIN_TABS = [
  OVERVIEW,
  ...['Ledger', 'Statement', 'Budgets', 'Providers', 'Local models', 'Activity', 'Audit'].map(
    (label) => ({
      label,
      href: `${paths.admin}/${label.toLowerCase().replace(' ', '-')}`,
    }),
  ),
];

/** The top bar and the tabs of every Admin page. A page brings its own `ScreenHeading`. */
export function AdminScreen({ children }: { children: ReactNode }): ReactNode {
  const { viewer } = useSession();
  const pathname = usePathname();
  if (!viewer.isAdministrator) {
    return (
      <Screen title="Admin" layout="narrow">
        <EmptyState
          icon={Lock}
          heading="h1"
          title="For administrators only"
          actions={<LinkButton href={paths.credits}>Go to Credits</LinkButton>}
        >
          Your workspace’s balance, budgets and charges are under Credits.
        </EmptyState>
      </Screen>
    );
  }
  const current = ADMIN_TABS.findLast(({ href }) => pathname.startsWith(href)) ?? OVERVIEW;
  return (
    <Screen title={current.label} trail={[{ label: 'Admin', href: paths.admin }]} layout="wide">
      <nav aria-label="Admin" className="-mt-4 mb-7 border-b sm:-mt-6 print:hidden">
        <div ref={revealChosenTab} className={`${TAB_LIST_CLASS} -mx-3`}>
          {ADMIN_TABS.map((tab) => (
            <Link
              key={tab.href}
              href={tab.href}
              aria-current={tab === current ? 'page' : undefined}
              data-state={tab === current ? 'active' : undefined}
              className={TAB_CLASS}
            >
              {tab.label}
            </Link>
          ))}
        </div>
      </nav>
      {children}
    </Screen>
  );
}
