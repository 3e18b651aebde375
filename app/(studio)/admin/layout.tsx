import type { ReactNode } from 'react';
import { currentViewer } from '@/app/viewer';
import { AdminFrame } from '@/components/admin/admin-frame';

export default async function AdminLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  // With nobody signed in, the page redirects.
  return (await currentViewer()) ? <AdminFrame>{children}</AdminFrame> : children;
}
