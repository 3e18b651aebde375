'use client';

import type { ReactNode } from 'react';
import { ArchivedContext } from '@/lib/client/session';
import { useOperation } from '@/lib/client/use-operation';

/** Makes every screen of an archived series read-only. */
export function SeriesFrame({
  flowId,
  children,
}: {
  flowId: string;
  children: ReactNode;
}): ReactNode {
  const { data: flow } = useOperation('get_flow', { flowId });
  return <ArchivedContext value={flow?.archived === true}>{children}</ArchivedContext>;
}
