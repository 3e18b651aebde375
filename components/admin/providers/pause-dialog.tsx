import type { ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { useAction } from '@/lib/client/use-action';
import { accountLabel } from '@/lib/rules/providers';
import { OUTDATED, type ListedProvider } from './listed-provider';

interface PauseDialogProps {
  entry: ListedProvider;
  onClose: () => void;
}

export function PauseDialog({ entry, onClose }: PauseDialogProps): ReactNode {
  const { provider, account } = entry;
  const pause = useAction('pause_provider', ...OUTDATED, 'list_jobs');
  return (
    <Dialog
      title={`Pause ${accountLabel(entry)}?`}
      description="What it is working on still arrives. Other jobs wait until you resume it, and after six hours they fail and their credits are returned."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          pause.mutate(
            { provider, account, reason: text('reason').trim() || undefined },
            { onSuccess: onClose },
          )
        }
      >
        <Input
          label="Reason (optional)"
          name="reason"
          maxLength={500}
          hint="Every member and agent sees it."
        />
        <DialogSubmit busy={pause.isPending} error={pause.error}>
          Pause
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
