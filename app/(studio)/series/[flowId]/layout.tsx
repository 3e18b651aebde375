import type { ReactNode } from 'react';
import { currentViewer } from '@/app/viewer';
import { SeriesFrame } from '@/components/shell/series-frame';

interface Props {
  params: Promise<{ flowId: string }>;
  children: ReactNode;
}

export default async function SeriesLayout({ params, children }: Props): Promise<ReactNode> {
  // With nobody signed in, the page redirects.
  if (!(await currentViewer())) return children;
  return <SeriesFrame flowId={(await params).flowId}>{children}</SeriesFrame>;
}
