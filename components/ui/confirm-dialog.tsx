import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { ErrorNotice } from './notice';

interface ConfirmDialogProps {
  title: string;
  /** What the action removes, and what it leaves. */
  consequence: string;
  action: string;
  /** The label of the button that declines, where "Cancel" could be taken for the action. */
  decline?: string;
  /** `primary` is for a step that destroys nothing. */
  variant?: 'danger' | 'primary';
  /** The mutation's state. Absent for an action that is done at once. */
  progress?: { isPending: boolean; error: Error | null };
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog({
  title,
  consequence,
  action,
  decline,
  variant = 'danger',
  progress,
  onConfirm,
  onClose,
}: ConfirmDialogProps): ReactNode {
  return (
    <Dialog title={title} description={consequence} onClose={onClose}>
      <div className="flex flex-col gap-4">
        <ErrorNotice error={progress?.error ?? null} />
        <DialogActions decline={decline}>
          <Button variant={variant} busy={progress?.isPending} onClick={onConfirm}>
            {action}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
