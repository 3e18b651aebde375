import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { ApprovalScreen } from '@/components/billing/budgets/approval-screen';
import { paths } from '@/lib/client/paths';

interface Props {
  params: Promise<{ approvalId: string }>;
}

export default async function ApprovalPage({ params }: Props): Promise<ReactNode> {
  const { approvalId } = await params;
  await requireViewer(paths.approval(approvalId));
  return <ApprovalScreen approvalId={approvalId} />;
}
