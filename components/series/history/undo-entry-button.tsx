import { use, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import type { InputOf } from '@/lib/client/call';
import { leftInBrief, placeName } from '@/lib/client/history-words';
import { useCanEdit } from '@/lib/client/session';
import { useSeriesAction } from '@/lib/client/use-action';
import type { Difference } from '@/lib/series/versions/list-versions.contract';
import { CurrentDocumentContext } from './current-document';

export type UndoneChange = Pick<
  InputOf<'restore_version'>,
  'flowId' | 'episodeId' | 'changeSetId' | 'undoVersion'
>;

interface UndoEntryButtonProps {
  difference: Difference;
  madeBy: UndoneChange;
}

/** Brings back one thing that a larger change removed, or takes out one that it added. */
export function UndoEntryButton({ difference, madeBy }: UndoEntryButtonProps): ReactNode {
  const { id, change } = difference;
  const heldIds = use(CurrentDocumentContext)?.ids;
  const undo = useSeriesAction('restore_version');
  const canEdit = useCanEdit();
  if (!canEdit || !id || !heldIds || change !== (heldIds.has(id) ? 'added' : 'removed'))
    return null;
  const [verb, done] =
    change === 'added' ? ['Take out', 'Taken out'] : ['Bring back', 'Brought back'];

  const run = (): unknown =>
    undo
      .mutateAsync({ ...madeBy, onlyId: id })
      .then(({ left }) => toast(leftInBrief(left) || done), toastError);

  return (
    <Button
      size="small"
      variant="ghost"
      className="-my-1.5"
      aria-label={`${verb} ${placeName(difference)}`}
      busy={undo.isPending}
      onClick={run}
    >
      {verb}
    </Button>
  );
}
