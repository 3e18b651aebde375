import type { ReactNode } from 'react';
import { currentViewer } from '@/app/viewer';
import { AdminScreen } from '@/components/admin/admin-screen';

export default async function AdminLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  // With nobody signed in, the page redirects.
  return (await currentViewer()) ? <AdminScreen>{children}</AdminScreen> : children;
}
