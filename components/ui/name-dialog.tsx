import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { MAX_NAME_LENGTH } from '@/lib/platform/limits';
import { findByName } from '@/lib/platform/names';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { Input } from './field';
import { Form } from './form';
import { ErrorNotice } from './notice';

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
  const [nameError, setNameError] = useState<string>();
  const save = useMutation({ mutationFn: onSubmit, onSuccess: onClose });

  function submit(name: string): void {
    const error = name
      ? findByName(taken, name) && 'That name is taken. Choose another.'
      : 'Enter a name.';
    setNameError(error);
    if (!error) save.mutate(name);
  }

  return (
    <Dialog title={words.title} description={words.description} onClose={onClose}>
      <Form onSubmit={(text) => submit(text('name').trim())}>
        <Input
          label={words.label}
          name="name"
          defaultValue={words.initial}
          maxLength={MAX_NAME_LENGTH}
          error={nameError}
          onChange={() => setNameError(undefined)}
        />
        <ErrorNotice error={save.error} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={save.isPending}>
            {words.action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
