import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { ErrorNotice } from '@/components/ui/notice';
import { PROVIDER_LABELS } from '@/lib/client/provider-labels';
import { useAction } from '@/lib/client/use-action';
import { OUTDATED, type ListedProvider } from './listed-provider';

interface ConcurrencyDialogProps {
  entry: ListedProvider;
  onClose: () => void;
}

export function ConcurrencyDialog({ entry, onClose }: ConcurrencyDialogProps): ReactNode {
  const { provider, concurrency, maxConcurrency } = entry;
  const save = useAction('set_provider_concurrency', ...OUTDATED);
  return (
    <Dialog
      title={`Limit ${PROVIDER_LABELS[provider]}`}
      description="Lower this if the provider answers that it is too busy. Further jobs wait their turn."
      onClose={onClose}
    >
      <Form
        onSubmit={(text) =>
          save.mutate(
            { provider, concurrency: Number(text('concurrency')) || undefined },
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
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={save.isPending}>
            Save
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
