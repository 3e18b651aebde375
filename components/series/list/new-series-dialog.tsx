import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { NewEntryDialog } from '@/components/ui/new-entry-dialog';
import { paths } from '@/lib/client/paths';
import { useCreateSeries } from '@/lib/client/use-action';

export function NewSeriesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const save = useCreateSeries();
  return (
    <NewEntryDialog
      title="New series"
      description="Every picture of the series is drawn in its style. You can change both later."
      textLabel="Visual style"
      textExample="Flat gouache, warm muted colours, soft outlines"
      action="Create series"
      progress={save}
      onClose={onClose}
      onSubmit={(name, visualStyle) =>
        save.mutateAsync(
          { name, visualStyle },
          { onSuccess: ({ flowId }) => router.push(paths.cast(flowId)) },
        )
      }
    />
  );
}
