'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import { ShortcutHelp } from '@/components/ui/shortcut-help';
import type { Viewer } from '@/lib/accounts/sessions';
import { callOnlyAs, onSignedOut } from '@/lib/client/call';
import { keepEdits } from '@/lib/client/edits/keep-edits';
import { paths } from '@/lib/client/paths';
import { createSession, SessionContext } from '@/lib/client/session';
import { SessionWatch } from './session-watch';
import { Sidebar } from './sidebar';
import { SlotsContext, type ShellSlots } from './slots';
import { Toasts } from './toasts';

interface ShellProps {
  viewer: Viewer;
  slots: ShellSlots;
  children: ReactNode;
}

/** The session, the sidebar and the dialogs around every screen of someone who is signed in. */
export function Shell({ viewer, slots, children }: ShellProps): ReactNode {
  const [opened] = useState(() => createSession(viewer));
  // A new role applies at once. Another person or workspace needs a page load, which drops the
  // caches.
  const session = useMemo(() => {
    const { userId, workspaceId } = opened.viewer;
    const isSame = viewer.userId === userId && viewer.workspaceId === workspaceId;
    return isSame ? { ...opened, viewer } : opened;
  }, [opened, viewer]);
  const router = useRouter();

  // A layout effect, to come before the first read of any screen.
  useLayoutEffect(() => callOnlyAs(opened.viewer), [opened]);
  useEffect(() => keepEdits(opened.editor, opened.viewer), [opened]);
  useEffect(
    () => onSignedOut(() => router.replace(paths.signIn(location.pathname + location.search))),
    [router],
  );

  return (
    <SessionContext value={session}>
      <QueryClientProvider client={session.client}>
        <SlotsContext value={slots}>
          <a
            href="#main"
            className="fixed top-2 left-2 z-50 card px-3 py-2 not-focus:-translate-y-20 print:hidden"
          >
            Skip to the content
          </a>
          <slots.Provider>
            <aside
              aria-label="Sidebar"
              className="fixed inset-y-0 w-56 border-r bg-panel max-lg:hidden print:hidden"
            >
              <Sidebar />
            </aside>
            <div className="flex min-h-dvh flex-col lg:pl-56 print:pl-0">{children}</div>
          </slots.Provider>
          <ShortcutHelp />
          {slots.dialogs}
          <SessionWatch>{slots.liveUpdates}</SessionWatch>
          <Toasts />
        </SlotsContext>
      </QueryClientProvider>
    </SessionContext>
  );
}
