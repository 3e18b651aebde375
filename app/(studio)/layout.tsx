import type { ReactNode } from 'react';
import { currentViewer } from '@/app/viewer';
import { Studio } from './studio';

export default async function StudioLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const viewer = await currentViewer();
  // With nobody signed in, the page redirects.
  return viewer ? <Studio viewer={viewer}>{children}</Studio> : children;
}
