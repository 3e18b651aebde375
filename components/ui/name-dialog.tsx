import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog, DialogSubmit } from './dialog';
import { Input } from './field';
import { Form } from './form';
import { useNameField } from './use-name-field';

interface NameDialogProps {
  title: string;
  description: string;
  label: string;
  initial: string;
  action: string;
  taken?: readonly { name: string }[];
  /** The dialog closes once this has worked, and shows why it has not. */
  onSubmit: (name: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for a name alone: of something new, or a better one. */
export function NameDialog({
  taken = [],
  onSubmit,
  onClose,
  ...words
}: NameDialogProps): ReactNode {
  const nameField = useNameField(taken);
  const save = useMutation({ mutationFn: onSubmit, onSuccess: onClose });

  function submit(name: string): void {
    if (nameField.accepts(name)) save.mutate(name);
  }

  return (
    <Dialog title={words.title} description={words.description} onClose={onClose}>
      <Form onSubmit={(text) => submit(text('name').trim())}>
        <Input label={words.label} defaultValue={words.initial} {...nameField.props} />
        <DialogSubmit busy={save.isPending} error={save.error}>
          {words.action}
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
