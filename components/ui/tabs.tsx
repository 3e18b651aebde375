'use client';

import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';

export const Tabs = Primitive.Root;
export const TabPanel = Primitive.Content;

export function TabList(props: Primitive.TabsListProps): ReactNode {
  return (
    <Primitive.List {...props} className="flex min-w-0 [scrollbar-width:thin] overflow-x-auto" />
  );
}

export function Tab(props: Primitive.TabsTriggerProps): ReactNode {
  return (
    <Primitive.Trigger
      {...props}
      className="flex h-12 shrink-0 items-center gap-2 border-b-2 border-transparent px-3 font-medium whitespace-nowrap text-muted -outline-offset-4 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
    />
  );
}
