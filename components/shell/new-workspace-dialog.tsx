import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { toastError } from '@/components/ui/notice';
import { explain } from '@/lib/client/failures';
import { useAction } from '@/lib/client/use-action';
import { useOpenWorkspace } from '@/lib/client/use-open-workspace';
import { MAX_NAME_LENGTH } from '@/lib/rules/limits';

interface NewWorkspaceDialogProps {
  /** Whether to move into the new workspace, or stay on this screen. */
  opens: boolean;
  onClose: () => void;
}

export function NewWorkspaceDialog({ opens, onClose }: NewWorkspaceDialogProps): ReactNode {
  const create = useAction('create_workspace', 'list_workspaces', 'get_overview');
  const open = useOpenWorkspace();

  function onCreated({ workspaceId }: { workspaceId: string }): void {
    if (!opens) return onClose();
    // It exists by now, so the form must not invite a second try.
    open.mutateAsync(workspaceId).catch(toastError).finally(onClose);
  }

  return (
    <Dialog
      title="New workspace"
      description="It has its own series, members and credits, and starts with no credits."
      onClose={onClose}
    >
      <Form onSubmit={(text) => create.mutate({ name: text('name') }, { onSuccess: onCreated })}>
        <Input
          label="Name"
          name="name"
          required
          maxLength={MAX_NAME_LENGTH}
          error={create.error ? explain(create.error) : undefined}
        />
        <DialogActions>
          <Button type="submit" variant="primary" busy={create.isPending || create.isSuccess}>
            {opens ? 'Create and open' : 'Create workspace'}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
