'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactNode } from 'react';
import { ShortfallDialog } from '@/components/credits/shortfall-dialog';
import type { Viewer } from '@/lib/accounts/sessions';
import { onSignedOut } from '@/lib/client/call';
import { guardDrafts } from '@/lib/client/guard-drafts';
import { paths } from '@/lib/client/paths';
import { createSession, SessionContext } from '@/lib/client/session';
import { LiveUpdates } from './live-updates';
import { Sidebar } from './sidebar';
import { Toasts } from './toasts';

export function Studio({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  const [session] = useState(() => createSession(viewer));
  const router = useRouter();

  useEffect(() => guardDrafts(session.drafts, session.viewer.userId), [session]);
  useEffect(
    () => onSignedOut(() => router.replace(paths.signIn(location.pathname + location.search))),
    [router],
  );

  return (
    <SessionContext value={session}>
      <QueryClientProvider client={session.client}>
        <a
          href="#main"
          className="fixed top-2 left-2 z-50 card px-3 py-2 not-focus:-translate-y-20"
        >
          Skip to the content
        </a>
        <aside
          aria-label="Sidebar"
          className="fixed inset-y-0 w-56 border-r bg-panel max-lg:hidden"
        >
          <Sidebar />
        </aside>
        <div className="flex min-h-dvh flex-col lg:pl-56">{children}</div>
        <ShortfallDialog />
        <LiveUpdates />
        <Toasts />
      </QueryClientProvider>
    </SessionContext>
  );
}
