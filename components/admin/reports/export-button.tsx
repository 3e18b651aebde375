import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { toastError } from '@/components/ui/notice';
import type { CsvFile } from '@/lib/billing/reports/report.contract';

/** Safari reads the blob's URL some time after the click, so it cannot be revoked at once. */
const KEEP_FILE_MS = 60_000;

function save({ fileName, csv }: CsvFile): void {
  const href = URL.createObjectURL(new Blob([csv], { type: 'text/csv;charset=utf-8' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

export function ExportButton({ read }: { read: () => Promise<CsvFile> }): ReactNode {
  const download = useMutation({ mutationFn: () => read().then(save), onError: toastError });
  return (
    <Button
      size="small"
      icon={Download}
      busy={download.isPending}
      onClick={() => download.mutate()}
    >
      Export CSV
    </Button>
  );
}
