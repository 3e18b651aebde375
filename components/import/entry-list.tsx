import type { ComponentProps, ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { countOf, formatNumber } from '@/lib/client/format';
import type { ImportedEntry, ImportResult } from '@/lib/imports/import-file.contract';
import { listsOf } from './summary';

const CHANGES: Record<
  ImportedEntry['change'],
  { word: string; tone: ComponentProps<typeof Badge>['tone'] }
> = {
  added: { word: 'new', tone: 'accent' },
  updated: { word: 'updated', tone: 'warning' },
  unchanged: { word: 'unchanged', tone: 'plain' },
  locked: { word: 'locked', tone: 'plain' },
};

function tally(entries: ImportedEntry[]): string {
  return Object.entries(CHANGES)
    .flatMap(([change, { word }]) => {
      const { length } = entries.filter((entry) => entry.change === change);
      return length > 0 ? `${formatNumber(length)} ${word}` : [];
    })
    .join(', ');
}

function Row({ name, aliases, visualDescription, change }: ImportedEntry): ReactNode {
  return (
    <li className="flex items-start gap-3 border-t px-3 py-2">
      <div className="min-w-0 flex-1">
        <p className="truncate">
          <bdi className="font-medium">{name}</bdi>
          {aliases.length > 0 && <bdi className="ml-2 text-muted">{aliases.join(', ')}</bdi>}
        </p>
        <p dir="auto" className="line-clamp-2 text-[13px] text-muted">
          {visualDescription.replaceAll('\n', ' · ') || 'No description in the file'}
        </p>
      </div>
      <span className="flex capitalize">
        <Badge tone={CHANGES[change].tone}>{CHANGES[change].word}</Badge>
      </span>
    </li>
  );
}

export function EntryList({ preview }: { preview: ImportResult }): ReactNode {
  const lists = listsOf(preview);
  if (lists.length === 0)
    return <Notice tone="info">No names were found. Choose the column that holds them.</Notice>;
  return (
    <div
      role="region"
      aria-label="In the file"
      tabIndex={0}
      className="max-h-72 divide-y overflow-y-auto rounded-lg border"
    >
      {lists.map(({ noun, entries }) => (
        <section key={noun}>
          <h3 className="sticky top-0 flex justify-between gap-3 bg-panel px-3 py-2 text-[13px]">
            <span className="font-medium">{countOf(entries.length, noun)}</span>{' '}
            <span className="text-muted">{tally(entries)}</span>
          </h3>
          <ul>
            {entries.map((entry) => (
              <Row key={entry.name} {...entry} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
