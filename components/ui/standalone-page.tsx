import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Logo } from './logo';

interface StandalonePageProps {
  title: string;
  lead: string;
  /** For a page with a list in it. */
  wide?: boolean;
  children: ReactNode;
}

/** The layout of every page that has no sidebar, such as sign-in. */
export function StandalonePage({ title, lead, wide, children }: StandalonePageProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-8 bg-panel p-4 pb-20">
      <title>{`${title} · Flow Studio`}</title>
      <Logo />
      <div
        className={clsx(
          'flex w-full flex-col card p-6 shadow-sm sm:p-8',
          wide ? 'max-w-2xl' : 'max-w-100',
        )}
      >
        <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
        <p className="mt-1.5 mb-6 leading-relaxed text-pretty text-muted">{lead}</p>
        {children}
      </div>
    </main>
  );
}
