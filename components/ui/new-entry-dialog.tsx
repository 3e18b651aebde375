import { useState, type ReactNode } from 'react';
import { fieldProblems, explain } from '@/lib/client/failures';
import { MAX_NAME_LENGTH } from '@/lib/platform/limits';
import { findByName } from '@/lib/platform/names';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { Input, TextArea } from './field';
import { Form } from './form';
import { ErrorNotice } from './notice';

interface NewEntryDialogProps {
  title: string;
  description: string;
  textLabel: string;
  textExample: string;
  action: string;
  /** Saving one of these names would change that entry instead of adding another. */
  taken?: readonly { name: string }[];
  progress: { isPending: boolean; isSuccess: boolean; error: Error | null };
  onSubmit: (name: string, text: string) => void;
  onClose: () => void;
}

/** Asks for the name and the description of something new. */
export function NewEntryDialog({
  taken = [],
  progress,
  onSubmit,
  ...props
}: NewEntryDialogProps): ReactNode {
  const [nameError, setNameError] = useState<string>();
  const [problem] = fieldProblems(progress.error);
  const isTextRefused = /(style|description)$/i.test(problem?.path ?? '');

  function submit(name: string, text: string): void {
    const clash = findByName(taken, name) && 'That name is taken. Choose another.';
    const error = name ? clash : 'Enter a name.';
    setNameError(error);
    if (!error) onSubmit(name, text);
  }

  return (
    <Dialog title={props.title} description={props.description} onClose={props.onClose}>
      <Form onSubmit={(text) => submit(text('name').trim(), text('text'))}>
        <Input
          label="Name"
          name="name"
          maxLength={MAX_NAME_LENGTH}
          error={nameError}
          onChange={() => setNameError(undefined)}
        />
        <TextArea
          label={props.textLabel}
          name="text"
          placeholder={props.textExample}
          error={isTextRefused ? explain(progress.error) : undefined}
        />
        {!isTextRefused && <ErrorNotice error={progress.error} />}
        <DialogActions>
          <Button type="submit" variant="primary" busy={progress.isPending || progress.isSuccess}>
            {props.action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
