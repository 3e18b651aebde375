import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/client/format';
import type { ImportedEpisode, ShotChange } from '@/lib/imports/import-file.contract';
import { ChangeBadge, PreviewList, PreviewSection } from './preview-list';

const COUNTS = ['kept', 'changed', 'added', 'removed'] as const;
const NOTE_CLASS = 'border-t px-3 py-2 text-[13px] text-muted';

function Row({ change, number, text, before, hasFrame }: ShotChange): ReactNode {
  const old = change === 'removed' ? text : before !== text && before;
  return (
    <li className="flex items-start gap-3 border-t px-3 py-2 text-[13px]">
      <span className="w-9 shrink-0 text-muted tabular-nums">{number}</span>
      <div className="min-w-0 flex-1 wrap-anywhere whitespace-pre-line">
        {old && (
          <del dir="auto" className="block text-muted">
            {old}
          </del>
        )}
        {change !== 'removed' && <p dir="auto">{text}</p>}
        {hasFrame && (
          <p className="mt-0.5 text-xs text-muted">
            {change === 'removed' ? 'Its frame leaves the board with it.' : 'Keeps its frame.'}
          </p>
        )}
      </div>
      <ChangeBadge change={change} />
    </li>
  );
}

export function RevisionList({ episodes }: { episodes: ImportedEpisode[] }): ReactNode {
  return (
    <PreviewList label="Changes">
      {episodes.map(({ episodeId, title, change, revision }) => {
        if (!revision) return null;
        const unlisted =
          revision.changed + revision.added + revision.removed - revision.shots.length;
        const note = COUNTS.map((count) => `${formatNumber(revision[count])} ${count}`).join(', ');
        return (
          <PreviewSection key={episodeId} title={title} note={note}>
            {revision.shots.map((shot) => (
              <Row key={`${shot.change} ${shot.number}`} {...shot} />
            ))}
            {unlisted > 0 && <li className={NOTE_CLASS}>And {formatNumber(unlisted)} more.</li>}
            {revision.shots.length === 0 && (
              <li className={NOTE_CLASS}>
                {change === 'unchanged'
                  ? 'This draft changes nothing.'
                  : 'Only the order or the headings change.'}
              </li>
            )}
          </PreviewSection>
        );
      })}
    </PreviewList>
  );
}
