import type { ReactNode } from 'react';
import { fieldProblems, explain } from '@/lib/client/failures';
import { Dialog, DialogSubmit } from './dialog';
import { Input, TextArea } from './field';
import { Form } from './form';
import { useNameField } from './use-name-field';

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
  const nameField = useNameField(taken);
  const [problem] = fieldProblems(progress.error);
  const isTextRefused = /(style|description)$/i.test(problem?.path ?? '');

  function submit(name: string, text: string): void {
    if (nameField.accepts(name)) onSubmit(name, text);
  }

  return (
    <Dialog title={props.title} description={props.description} onClose={props.onClose}>
      <Form onSubmit={(text) => submit(text('name').trim(), text('text'))}>
        <Input label="Name" {...nameField.props} />
        <TextArea
          label={props.textLabel}
          name="text"
          placeholder={props.textExample}
          error={isTextRefused ? explain(progress.error) : undefined}
        />
        <DialogSubmit
          busy={progress.isPending || progress.isSuccess}
          error={isTextRefused ? null : progress.error}
        >
          {props.action}
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
