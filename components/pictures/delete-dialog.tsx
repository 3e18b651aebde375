import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import type { OperationName } from '@/lib/client/call';
import { countOf, isolate } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';
import { DELETION_GRACE_DAYS } from '@/lib/rules/limits';
import { inWords } from '@/lib/rules/list-in-words';
import type { PictureUses } from '@/lib/series/deletion/delete-picture.contract';

/** The reads that show whether a picture is deleted. */
export const SHOWING_DELETION: OperationName[] = [
  'list_candidates',
  'list_jobs',
  'inspect_generation_job',
  'list_versions',
  'get_picture_uses',
];

function describeUses(uses: PictureUses, seriesId: string | undefined): string[] {
  const inUse = uses.versions.filter(({ current }) => current);
  if (inUse.length > 0)
    return inUse.map(({ seriesName, deletedEpisode }) =>
      deletedEpisode === undefined
        ? `${isolate(seriesName)} uses it now. Replace it there first.`
        : `The deleted episode ${isolate(deletedEpisode)} of ${isolate(seriesName)} has it. Bring that back and replace it there first.`,
    );
  const lines = [
    ...uses.candidates
      .filter(({ flowId }) => flowId !== seriesId)
      .map(
        (one) =>
          `It is also option ${one.number} in ${isolate(one.seriesName)}, and is deleted there too.`,
      ),
    ...uses.versions.map((one) => `An earlier version of ${isolate(one.seriesName)} will lose it.`),
    uses.receipts > 0 &&
      `It is a reference of ${countOf(uses.receipts, 'job')}. Only its checksum stays there.`,
    uses.openJobs > 0 &&
      `Its file is not erased while needed by ${countOf(uses.openJobs, 'open job')}.`,
    uses.batchTask && 'An agent’s batch will say that it was deleted, and not buy it again.',
  ].flatMap((line) => line || []);
  return lines.length > 0 ? lines : ['Nothing else uses it.'];
}

interface DeleteDialogProps {
  uri: string;
  /** As it reads within a sentence: "option 3". */
  name: string;
  seriesId?: string;
  /** The picture is deleted already, so the dialog only offers to erase it now. */
  isDeleted?: boolean;
  onClose: () => void;
}

export function DeleteDialog(props: DeleteDialogProps): ReactNode {
  const { uri, name, seriesId, onClose } = props;
  // Fixed at opening, so that deleting the picture does not turn this into the erase dialog.
  const [isDeleted] = useState(props.isDeleted ?? false);
  const [atOnce, setAtOnce] = useState(isDeleted);
  const uses = useOperation('get_picture_uses', { uri });
  const deletion = useAction('delete_picture', ...SHOWING_DELETION);
  const erasure = useAction('erase_picture', ...SHOWING_DELETION);
  const approvedBy = isDeleted ? [] : (uses.data?.approvedBy ?? []);
  const mayDelete = uses.data?.versions.every(({ current }) => !current);

  async function confirm(): Promise<void> {
    if (atOnce) {
      const { erased } = await erasure.mutateAsync({ uri });
      toast(erased ? `Erased ${name}` : `Deleted ${name}. It is erased once no open job needs it.`);
    } else {
      await deletion.mutateAsync({ uri });
      toast(`Deleted ${name}`);
    }
    onClose();
  }

  return (
    <Dialog
      title={isDeleted ? `Erase ${name} now?` : `Delete ${name} for good?`}
      description={
        atOnce
          ? 'Its file and every copy in the studio are erased now. This cannot be undone, and nothing is refunded.'
          : `It can be brought back for ${DELETION_GRACE_DAYS} days. Then its file and every copy in the studio are erased. Nothing is refunded.`
      }
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        {approvedBy.length > 0 && (
          <Notice tone="warning">
            {inWords(approvedBy.map(isolate))} approved this picture. Review links will no longer
            show it.
          </Notice>
        )}
        {!uses.error && (
          <ul
            aria-label="What uses it"
            aria-live="polite"
            className="flex flex-col gap-1.5 rounded-lg bg-well px-3.5 py-3 text-[13px] wrap-anywhere"
          >
            {(uses.data ? describeUses(uses.data, seriesId) : ['Looking for what uses it…']).map(
              (line, index) => (
                <li key={index}>{line}</li>
              ),
            )}
          </ul>
        )}
        {!isDeleted && mayDelete !== false && (
          <label className="flex w-fit items-center gap-2 py-1">
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-accent"
              checked={atOnce}
              onChange={({ target }) => setAtOnce(target.checked)}
            />
            Erase it now, with no way back
          </label>
        )}
        <ErrorNotice error={uses.error ?? (atOnce ? erasure : deletion).error} />
        <DialogActions>
          <Button
            variant="danger"
            disabled={!mayDelete}
            busy={deletion.isPending || erasure.isPending}
            onClick={() => confirm().catch(() => {})}
          >
            {atOnce ? 'Erase now' : 'Delete for good'}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
