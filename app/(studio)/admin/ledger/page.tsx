import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { LedgerScreen } from '@/components/admin/ledger/ledger-screen';
import { paths, type Filters } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Filters>;
}

export default async function LedgerPage({ searchParams }: Props): Promise<ReactNode> {
  await requireViewer(paths.ledger(await searchParams));
  return <LedgerScreen />;
}
