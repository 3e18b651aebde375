import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { AuditScreen } from '@/components/admin/audit/audit-screen';
import { paths } from '@/lib/client/paths';

export default async function AuditPage(): Promise<ReactNode> {
  await requireViewer(paths.audit);
  return <AuditScreen />;
}
