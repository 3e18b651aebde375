'use client';

import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';

export const Tabs = Primitive.Root;
export const TabPanel = Primitive.Content;

export const TAB_LIST_CLASS = 'relative flex min-w-0 [scrollbar-width:thin] overflow-x-auto';
export const TAB_CLASS =
  'relative flex h-12 shrink-0 items-center gap-2 rounded-xl px-3 font-medium whitespace-nowrap text-muted -outline-offset-6 after:absolute after:inset-x-3 after:bottom-0 after:border-accent hover:text-ink data-[state=active]:text-ink data-[state=active]:after:border-b-2';

/** An address can open on a tab that a narrow screen has no room for. */
export function revealChosenTab(list: HTMLElement | null): void {
  const tab = list?.querySelector<HTMLElement>('[data-state=active]');
  if (list && tab) list.scrollLeft = tab.offsetLeft + tab.offsetWidth - list.clientWidth;
}

export function TabList(props: Primitive.TabsListProps): ReactNode {
  return <Primitive.List {...props} ref={revealChosenTab} className={TAB_LIST_CLASS} />;
}

export function Tab(props: Primitive.TabsTriggerProps): ReactNode {
  return <Primitive.Trigger {...props} className={TAB_CLASS} />;
}
