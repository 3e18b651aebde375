import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { StatementScreen } from '@/components/admin/statement/statement-screen';
import { paths, type Filters } from '@/lib/client/paths';

interface Props {
  searchParams: Promise<Filters>;
}

export default async function StatementPage({ searchParams }: Props): Promise<ReactNode> {
  await requireViewer(paths.statement(await searchParams));
  return <StatementScreen />;
}
