import type { ReactNode } from 'react';
import { requireViewer } from '@/app/viewer';
import { MembersScreen } from '@/components/team/members/members-screen';
import { paths } from '@/lib/client/paths';

export default async function MembersPage(): Promise<ReactNode> {
  await requireViewer(paths.members);
  return <MembersScreen />;
}
