import type { ReactNode } from 'react';
import { SeriesFrame } from '@/components/shell/series-frame';

interface Props {
  params: Promise<{ flowId: string }>;
  children: ReactNode;
}

export default async function SeriesLayout({ params, children }: Props): Promise<ReactNode> {
  return <SeriesFrame flowId={(await params).flowId}>{children}</SeriesFrame>;
}
