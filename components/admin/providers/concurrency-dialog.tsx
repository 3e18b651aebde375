import type { ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { useAction } from '@/lib/client/use-action';
import { accountLabel } from '@/lib/rules/providers';
import { OUTDATED, type ListedProvider } from './listed-provider';

interface ConcurrencyDialogProps {
  entry: ListedProvider;
  onClose: () => void;
}

export function ConcurrencyDialog({ entry, onClose }: ConcurrencyDialogProps): ReactNode {
  const { provider, account, concurrency, maxConcurrency } = entry;
  const save = useAction('set_provider_concurrency', ...OUTDATED);
  return (
    <Dialog
      title={`Limit ${accountLabel(entry)}`}
      description="Lower this if the provider answers that it is too busy. Further jobs wait their turn."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          save.mutate(
            { provider, account, concurrency: Number(text('concurrency')) || undefined },
            { onSuccess: onClose },
          )
        }
      >
        <Input
          label="Jobs at once"
          name="concurrency"
          type="number"
          min={1}
          max={maxConcurrency}
          defaultValue={concurrency < maxConcurrency ? concurrency : ''}
          hint={`Leave it empty for the server’s own limit of ${maxConcurrency}.`}
        />
        <DialogSubmit busy={save.isPending} error={save.error}>
          Save
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
