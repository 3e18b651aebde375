import { useRouter } from 'next/navigation';
import { toast } from 'sonner';
import { toastError } from '@/components/ui/notice';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useSession } from '@/lib/client/session';
import { useAction, useSeriesAction } from '@/lib/client/use-action';

interface SeriesAction {
  run: () => void;
  isPending: boolean;
}

export function useSeriesActions(
  flowId: string,
): Record<'duplicate' | 'archive' | 'restore', SeriesAction> {
  const router = useRouter();
  const { editor } = useSession();
  const duplicate = useSeriesAction('duplicate_flow');
  const archive = useAction('archive_flow', 'list_flows', 'get_flow');
  const restore = useAction('restore_flow', 'list_flows', 'get_flow');

  // Words typed a moment ago belong in the copy, and an archived series would refuse them.
  const afterSaving = (act: () => Promise<unknown>) => (): void =>
    void editor.saveAll().then(act).catch(toastError);
  const runRestore = (): void => void restore.mutateAsync({ flowId }).catch(toastError);

  return {
    duplicate: {
      isPending: duplicate.isPending || duplicate.isSuccess,
      run: afterSaving(async () => {
        const copy = await duplicate.mutateAsync({ flowId });
        toast(`Made ${isolate(copy.name)}`);
        router.push(paths.cast(copy.flowId));
      }),
    },
    archive: {
      isPending: archive.isPending,
      run: afterSaving(async () => {
        const { name } = await archive.mutateAsync({ flowId });
        toast(`Archived ${isolate(name)}`, { action: { label: 'Undo', onClick: runRestore } });
      }),
    },
    restore: { isPending: restore.isPending, run: runRestore },
  };
}
