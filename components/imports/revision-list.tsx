import type { ReactNode } from 'react';
import { FieldChange } from '@/components/editing/field-change';
import { formatNumber } from '@/lib/client/format';
import { fieldLabel } from '@/lib/client/history-words';
import type { ImportedEpisode } from '@/lib/imports/import-file.contract';
import type {
  Revision,
  SceneChange,
  ShotChange,
  ShotMove,
  ValueChange,
} from '@/lib/imports/revision.contract';
import { ChangeBadge, PreviewList, PreviewSection, SomeRows } from './preview-list';

const COUNTS = ['kept', 'changed', 'added', 'removed'] as const;

interface RowProps {
  number: string;
  change: ShotChange['change'] | 'moved';
  /** The text that identifies the scene or shot. */
  text?: string;
  values?: ValueChange[];
  note?: string;
}

function Row({ number, change, text, values = [], note }: RowProps): ReactNode {
  const Text = change === 'removed' ? 'del' : 'p';
  return (
    <li className="flex items-start gap-3 border-t px-3 py-2 text-[13px]">
      <span className="w-16 shrink-0 text-muted tabular-nums max-sm:w-10">{number}</span>
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere whitespace-pre-line">
        {text && (
          <Text dir="auto" className={change === 'added' ? undefined : 'text-muted'}>
            {text}
          </Text>
        )}
        {values.map((value) => (
          <div key={value.field} className="flex gap-x-2 max-sm:flex-col">
            <span className="w-20 shrink-0 text-muted">{fieldLabel(value.field)}</span>
            <div className="min-w-0">
              <FieldChange {...value} />
            </div>
          </div>
        ))}
        {note && <p className="text-xs text-muted">{note}</p>}
      </div>
      <ChangeBadge change={change} />
    </li>
  );
}

function rowOfScene({ id, change, number, heading, fields, values }: SceneChange): ReactNode {
  const text = fields.includes('heading') ? undefined : heading || 'No heading';
  return <Row key={id} number={`Scene ${number}`} change={change} text={text} values={values} />;
}

function rowOfShot({ id, change, number, text, fields, values, hasFrame }: ShotChange): ReactNode {
  const showsWords = fields.includes('action') || fields.includes('dialogue');
  const fate = {
    removed: 'Its frame leaves the board with it.',
    added: 'Comes with a frame.',
    changed: 'Keeps its frame.',
  };
  const note = hasFrame && !fields.includes('frameUri') ? fate[change] : undefined;
  return (
    <Row key={id} {...{ number, change, values, note }} text={showsWords ? undefined : text} />
  );
}

function rowOfMove({ id, from, number, text }: ShotMove): ReactNode {
  return <Row key={id} number={number} change="moved" text={text} note={`It was shot ${from}.`} />;
}

function Rows({ revision }: { revision: Revision }): ReactNode {
  const { scenes, shots, moved, conflicts } = revision;
  const rows = [...scenes.map(rowOfScene), ...shots.map(rowOfShot), ...moved.map(rowOfMove)];
  if (rows.length > 0) return <SomeRows>{rows}</SomeRows>;
  return (
    <li className="border-t px-3 py-2 text-[13px] text-muted">
      {conflicts.length > 0
        ? 'With the board kept in each conflict, nothing changes.'
        : 'This draft changes nothing.'}
    </li>
  );
}

export function RevisionList({ episodes }: { episodes: ImportedEpisode[] }): ReactNode {
  return (
    <PreviewList label="Changes">
      {episodes.map(({ episodeId, title, revision }) => {
        if (!revision) return null;
        const note = COUNTS.map((count) => `${formatNumber(revision[count])} ${count}`).join(', ');
        return (
          <PreviewSection key={episodeId} title={title} note={note}>
            <Rows revision={revision} />
          </PreviewSection>
        );
      })}
    </PreviewList>
  );
}
