import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/notice';
import type { PictureUses } from '@/lib/assets/deletion/delete-picture.contract';
import { countOf, isolate } from '@/lib/client/format';
import { useAction } from '@/lib/client/use-action';
import { useOperation } from '@/lib/client/use-operation';
import type { Candidate } from '@/lib/generation/candidate.contract';
import { DELETION_GRACE_DAYS } from '@/lib/platform/limits';

function describeUses(uses: PictureUses, seriesId: string): string[] {
  const inUse = uses.versions.filter(({ current }) => current);
  if (inUse.length > 0)
    return inUse.map((one) => `${isolate(one.seriesName)} uses it now. Replace it there first.`);
  const stays = 'so its file stays in storage.';
  const lines = [
    ...uses.candidates
      .filter(({ flowId }) => flowId !== seriesId)
      .map(
        (one) =>
          `It is also option ${one.number} in ${isolate(one.seriesName)}, and is deleted there too.`,
      ),
    ...uses.versions.map(
      (one) => `An earlier version of ${isolate(one.seriesName)} has it, ${stays}`,
    ),
    ...(uses.receipts > 0
      ? [`It is a reference of ${countOf(uses.receipts, 'job')}, ${stays}`]
      : []),
    ...(uses.batchTask ? [`An agent’s batch returns it, ${stays}`] : []),
  ];
  return lines.length > 0 ? lines : ['Nothing else uses it.'];
}

interface DeleteDialogProps {
  seriesId: string;
  candidate: Candidate;
  onClose: () => void;
}

export function DeleteDialog({ seriesId, candidate, onClose }: DeleteDialogProps): ReactNode {
  const { number, image } = candidate;
  const uses = useOperation('get_picture_uses', { uri: image.uri });
  const deletion = useAction('delete_picture', 'list_candidates');
  const mayDelete = uses.data?.versions.every(({ current }) => !current);

  function leave(): void {
    toast(`Deleted option ${number}`);
    onClose();
  }

  return (
    <Dialog
      title={`Delete option ${number} for good?`}
      description={`It waits under Deleted for ${DELETION_GRACE_DAYS} days, and is then erased unless something still needs it. Nothing is refunded.`}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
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
        <ErrorNotice error={uses.error ?? deletion.error} />
        <DialogActions>
          <Button
            variant="danger"
            disabled={!mayDelete}
            busy={deletion.isPending}
            onClick={() => deletion.mutateAsync({ uri: image.uri }).then(leave, () => {})}
          >
            Delete for good
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
