import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Dialog, DialogSubmit } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { useNameField } from '@/components/ui/use-name-field';
import { explain, fieldProblems } from '@/lib/client/failures';
import { paths } from '@/lib/client/paths';
import { useCreateSeries } from '@/lib/client/use-action';
import { useUnsentText } from '@/lib/client/use-unsent-text';
import { ShapeAndStyleFields, useShapeAndStyleDraft } from '../style/shape-and-style-fields';

export function NewSeriesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const save = useCreateSeries();
  const nameField = useNameField([]);
  const name = useUnsentText('new series name');
  const draft = useShapeAndStyleDraft('new series', '16:9');
  const isStyleRefused = fieldProblems(save.error)[0]?.path === 'visualStyle';

  function submit(): void {
    if (!nameField.accepts(name.text.trim())) return;
    save
      .mutateAsync(
        { name: name.text.trim(), ...draft.value },
        { onSuccess: ({ flowId }) => router.push(paths.cast(flowId)) },
      )
      .then(
        () => [name, draft].forEach(({ markSent }) => markSent()),
        // `save` has the error.
        () => {},
      );
  }

  return (
    <Dialog
      wide
      title="New series"
      description="Every picture is drawn in the series’ style. Only the name is needed now."
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <Input
          label="Name"
          {...nameField.props}
          value={name.text}
          onChange={(event) => {
            name.type(event.target.value);
            nameField.props.onChange?.(event);
          }}
        />
        <ShapeAndStyleFields
          draft={draft}
          error={isStyleRefused ? explain(save.error) : undefined}
        />
        <DialogSubmit
          busy={save.isPending || save.isSuccess}
          error={isStyleRefused ? null : save.error}
        >
          Create series
        </DialogSubmit>
      </Form>
    </Dialog>
  );
}
