import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Input } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import { toastError } from '@/components/ui/notice';
import { explain } from '@/lib/client/failures';
import { useAction } from '@/lib/client/use-action';
import { useOpenWorkspace } from '@/lib/client/use-open-workspace';
import { MAX_NAME_LENGTH } from '@/lib/platform/limits';

export function NewWorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useAction('create_workspace', 'list_workspaces');
  const open = useOpenWorkspace();

  function enter({ workspaceId }: { workspaceId: string }): void {
    // It exists by now, so the form must not invite a second try.
    open.mutateAsync(workspaceId).catch(toastError).finally(onClose);
  }

  return (
    <Dialog
      title="New workspace"
      description="It has its own series, members and credits, and starts with no credits."
      onClose={onClose}
    >
      <Form onSubmit={(text) => create.mutate({ name: text('name') }, { onSuccess: enter })}>
        <Input
          label="Name"
          name="name"
          required
          maxLength={MAX_NAME_LENGTH}
          error={create.error ? explain(create.error) : undefined}
        />
        <DialogActions>
          <Button type="submit" variant="primary" busy={create.isPending || create.isSuccess}>
            Create and open
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
