import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { countOf } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import { useSeriesAction } from '@/lib/client/use-action';
import type { Flow } from '@/lib/flows/flow.contract';

interface RestoreProps {
  flow: Flow;
  version: number;
}

export function RestoreButton({ flow, version }: RestoreProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (!useCanEdit() || version >= flow.version) return null;
  return (
    <>
      <Button
        size="small"
        variant="ghost"
        aria-label={`Restore version ${version}`}
        onClick={() => setAsking(true)}
      >
        Restore…
      </Button>
      {isAsking && <RestoreDialog flow={flow} version={version} onClose={() => setAsking(false)} />}
    </>
  );
}

function RestoreDialog({
  flow,
  version,
  onClose,
}: RestoreProps & { onClose: () => void }): ReactNode {
  // An edit that arrives behind the dialog has not been seen, and must not be covered unasked.
  const [baseVersion] = useState(flow.version);
  const restore = useSeriesAction('restore_version');
  function onSuccess({ changed }: { changed: boolean }): void {
    toast(
      changed ? `Restored version ${version}` : `The series is already as in version ${version}`,
    );
    onClose();
  }
  return (
    <ConfirmDialog
      title={`Restore version ${version}?`}
      consequence={`The whole series goes back to how it was then, which sets aside ${countOf(baseVersion - version, 'later version')}. No picture is deleted, and you can undo this.`}
      action="Restore"
      variant="primary"
      progress={restore}
      onConfirm={() => restore.mutate({ flowId: flow.flowId, version, baseVersion }, { onSuccess })}
      onClose={onClose}
    />
  );
}
