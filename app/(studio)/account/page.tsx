import type { ReactNode } from 'react';
import { host } from '@/app/host';
import { requireViewer } from '@/app/viewer';
import { AccountScreen } from '@/components/team/account/account-screen';
import { paths } from '@/lib/client/paths';

export default async function AccountPage(): Promise<ReactNode> {
  await requireViewer(paths.account);
  return <AccountScreen provider={host().auth.oidc?.name} />;
}
