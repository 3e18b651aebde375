import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { AdminBudgetsScreen } from '@/components/admin/budgets-screen';
import { paths } from '@/lib/client/paths';

export default async function AdminBudgetsPage(): Promise<ReactNode> {
  await requireViewer(`${paths.admin}/budgets`);
  return <AdminBudgetsScreen />;
}
