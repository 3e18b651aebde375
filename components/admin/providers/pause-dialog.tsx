import type { ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { PROVIDER_LABELS } from '@/lib/client/provider-labels';
import { useAction } from '@/lib/client/use-action';
import type { ProviderName } from '@/lib/providers/catalog/model.contract';
import { OUTDATED } from './listed-provider';

interface PauseDialogProps {
  provider: ProviderName;
  onClose: () => void;
}

export function PauseDialog({ provider, onClose }: PauseDialogProps): ReactNode {
  const pause = useAction('pause_provider', ...OUTDATED, 'list_jobs');
  return (
    <Dialog
      title={`Pause ${PROVIDER_LABELS[provider]}?`}
      description="Pictures that it is drawing still arrive. Other jobs wait until you resume it, and after six hours they fail and their credits are returned."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          pause.mutate(
            { provider, reason: text('reason').trim() || undefined },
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
