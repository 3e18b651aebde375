import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { OutputOf } from '@/lib/client/call';
import { countOf } from '@/lib/client/format';
import { leftSentence } from '@/lib/client/history-words';
import { useCanEdit } from '@/lib/client/session';
import { useSeriesAction } from '@/lib/client/use-action';
import type { Versioned } from './current-document';

interface RestoreProps {
  newest: Versioned;
  version: number;
}

export function RestoreButton({ newest, version }: RestoreProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (!useCanEdit() || version >= newest.version) return null;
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
      {isAsking && (
        <RestoreDialog newest={newest} version={version} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

function RestoreDialog({
  newest,
  version,
  onClose,
}: RestoreProps & { onClose: () => void }): ReactNode {
  // Fixed at opening, so that a restore does not overwrite an edit that arrived behind the dialog.
  const [baseVersion] = useState(newest.version);
  const { flowId, episodeId } = newest;
  const noun = episodeId ? 'episode' : 'series';
  const restore = useSeriesAction('restore_version');
  function onSuccess({ changed, left }: OutputOf<'restore_version'>): void {
    if (left.length === 0)
      toast(
        changed ? `Restored version ${version}` : `The ${noun} is already as in version ${version}`,
      );
    else
      toast(changed ? `Restored version ${version}, except:` : 'Nothing was restored:', {
        description: [...new Set(left.map(leftSentence))].join(' '),
        duration: Infinity,
        closeButton: true,
      });
    onClose();
  }
  return (
    <ConfirmDialog
      title={`Restore version ${version}?`}
      consequence={`The whole ${noun} goes back to how it was then, which sets aside ${countOf(baseVersion - version, 'later version')}. No picture is deleted, and you can undo this.`}
      action="Restore"
      variant="primary"
      progress={restore}
      onConfirm={() => restore.mutate({ flowId, episodeId, version, baseVersion }, { onSuccess })}
      onClose={onClose}
    />
  );
}
