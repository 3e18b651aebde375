import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Document } from '@/lib/client/edits/documents';
import { REMOVED, type Edit } from '@/lib/client/edits/edit';
import { lastEditorOf } from '@/lib/client/history-words';
import { useSession } from '@/lib/client/session';
import { lineLimitOf, readField, type TextField } from '@/lib/client/text-field';
import { useOperation } from '@/lib/client/use-operation';

const ACTIONS_CLASS = 'mt-2 flex flex-wrap gap-2';

function LastEditor({ field, since = 0 }: { field: TextField; since?: number }): ReactNode {
  const { flowId, episodeId } = field;
  const versions = useOperation('list_versions', { flowId, episodeId }).data?.versions ?? [];
  const author = lastEditorOf(
    field,
    versions.filter(({ version }) => version > since),
  );
  return author ? <bdi className="font-medium">{author}</bdi> : 'Someone else';
}

interface DraftTroubleProps {
  edit: Edit;
  /** The series or episode that has the field. Absent if it cannot be read. */
  holder: Document | undefined;
}

/** Says why typed text is not saved, and offers what to do about it. */
export function DraftTrouble({ edit, holder }: DraftTroubleProps): ReactNode {
  const { queue, typing } = useSession().editor;
  const { requestId, document, typed, trouble } = edit;
  if (!typed || !trouble) return null;
  const { field, text } = typed;
  const theirs = holder && readField(holder, field);
  const choice = (label: string, chosen: string): ReactNode =>
    holder && (
      <Button size="small" onClick={() => typing.replace(field, chosen, holder, document)}>
        {label}
      </Button>
    );
  const giveUp = (label: string): ReactNode => (
    <Button size="small" onClick={() => queue.drop(requestId)}>
      {label}
    </Button>
  );

  if (trouble.is === 'conflict' && theirs !== undefined) {
    return (
      <Notice tone="warning">
        <LastEditor field={field} since={edit.baseVersion} /> changed this while you were typing.
        Theirs reads:
        <blockquote dir="auto" className="mt-2 border-s-2 border-edge ps-2.5 whitespace-pre-wrap">
          {theirs || '(nothing)'}
        </blockquote>
        <div className={ACTIONS_CLASS}>
          {choice('Keep mine', text)}
          {giveUp('Use theirs')}
          {!lineLimitOf(field) && theirs && text && choice('Keep both', `${text}\n\n${theirs}`)}
        </div>
      </Notice>
    );
  }
  return (
    <Notice tone="danger">
      {trouble.is === 'refused' ? trouble.reason : REMOVED}
      <div className={ACTIONS_CLASS}>
        {/* A retry can work later: the removal may be undone, or the series unarchived. */}
        {theirs !== undefined && choice('Try again', text)}
        {giveUp('Discard my change')}
      </div>
    </Notice>
  );
}
