import type { ComponentProps, ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ImportedEntry, ShotChange } from '@/lib/imports/import-file.contract';

type Change = ImportedEntry['change'] | ShotChange['change'];

export const CHANGES: Record<Change, { word: string; tone: ComponentProps<typeof Badge>['tone'] }> =
  {
    added: { word: 'new', tone: 'accent' },
    updated: { word: 'updated', tone: 'warning' },
    changed: { word: 'changed', tone: 'warning' },
    removed: { word: 'removed', tone: 'danger' },
    unchanged: { word: 'unchanged', tone: 'plain' },
    locked: { word: 'locked', tone: 'plain' },
  };

export function ChangeBadge({ change }: { change: Change }): ReactNode {
  return (
    <span className="flex capitalize">
      <Badge tone={CHANGES[change].tone}>{CHANGES[change].word}</Badge>
    </span>
  );
}

export function PreviewList({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="max-h-72 scroll-pt-10 divide-y overflow-y-auto rounded-lg border"
    >
      {children}
    </div>
  );
}

interface PreviewSectionProps {
  title: string;
  note: ReactNode;
  children: ReactNode;
}

export function PreviewSection({ title, note, children }: PreviewSectionProps): ReactNode {
  return (
    <section>
      <h3 className="sticky top-0 z-10 flex flex-wrap items-center justify-between gap-x-3 bg-panel px-3 py-2 text-[13px]">
        <bdi className="min-w-0 truncate font-medium">{title}</bdi>{' '}
        <span className="flex items-center gap-2 text-muted">{note}</span>
      </h3>
      <ul>{children}</ul>
    </section>
  );
}
