import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { countOf, formatNumber } from '@/lib/client/format';
import type { ImportedEntry } from '@/lib/imports/import-file.contract';
import { ChangeBadge, CHANGES, PreviewList, PreviewSection } from './preview-list';
import type { EntriesOfKind } from './summary';

function tally(entries: ImportedEntry[]): string {
  return Object.entries(CHANGES)
    .flatMap(([change, { word }]) => {
      const { length } = entries.filter((entry) => entry.change === change);
      return length > 0 ? `${formatNumber(length)} ${word}` : [];
    })
    .join(', ');
}

function Row({ entry, children }: { entry: ImportedEntry; children: ReactNode }): ReactNode {
  const { name, aliases, visualDescription, change, matched } = entry;
  const others = matched ? `is ${matched}` : aliases.join(', ');
  const otherwise = change === 'added' ? 'No description in the file' : 'As in the series';
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1 border-t px-3 py-2">
      <div className="min-w-40 flex-1">
        <p className="truncate">
          <bdi className="font-medium">{name}</bdi>{' '}
          {others && <bdi className="ml-1 text-muted">{others}</bdi>}
        </p>
        <p dir="auto" className="line-clamp-2 text-[13px] text-muted">
          {visualDescription.replaceAll('\n', ' · ') || otherwise}
        </p>
      </div>
      {children || <ChangeBadge change={change} />}
    </li>
  );
}

interface EntryListProps {
  lists: EntriesOfKind[];
  /** Takes the place of a character's badge. */
  controlFor?: (character: ImportedEntry) => ReactNode;
}

export function EntryList({ lists, controlFor }: EntryListProps): ReactNode {
  if (lists.length === 0)
    return <Notice tone="info">No names were found. Choose the column that holds them.</Notice>;
  return (
    <PreviewList label="In the file">
      {lists.map(({ noun, entries }) => (
        <PreviewSection key={noun} title={countOf(entries.length, noun)} note={tally(entries)}>
          {entries.map((entry) => (
            <Row key={entry.name} entry={entry}>
              {noun === 'character' && controlFor?.(entry)}
            </Row>
          ))}
        </PreviewSection>
      ))}
    </PreviewList>
  );
}
