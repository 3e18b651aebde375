import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import { paths } from '@/lib/client/paths';
import { useAddSampleSeries } from '@/lib/client/use-action';

export function AddSampleButton(): ReactNode {
  const router = useRouter();
  const add = useAddSampleSeries();
  return (
    <Button
      busy={add.isPending || add.isSuccess}
      onClick={() =>
        add.mutate(
          {},
          { onSuccess: ({ flowId }) => router.push(paths.cast(flowId)), onError: toastError },
        )
      }
    >
      Add the sample series
    </Button>
  );
}
