import { useMutation } from '@tanstack/react-query';
import { BookOpen, Download, FolderArchive, LayoutGrid } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Menu, MenuItem } from '@/components/ui/menu';
import { Notice, toastError } from '@/components/ui/notice';
import { call } from '@/lib/client/call';
import { isolate } from '@/lib/client/format';
import type { ExportFormat } from '@/lib/exports/export-file.contract';
import type { Flow } from '@/lib/flows/flow.contract';

const FORMATS = [
  {
    format: 'bible_pdf',
    icon: BookOpen,
    label: 'Cast bible (PDF)',
    hint: 'Descriptions and kept pictures',
  },
  {
    format: 'options_pdf',
    icon: LayoutGrid,
    label: 'Options (PDF)',
    hint: 'The starred candidates, numbered',
  },
  {
    format: 'images_zip',
    icon: FolderArchive,
    label: 'Pictures (ZIP)',
    hint: 'The originals, named and in folders',
  },
] as const;

export function ExportMenu({ flow }: { flow: Flow }): ReactNode {
  const [warnings, setWarnings] = useState<string[]>([]);
  const download = useMutation({
    async mutationFn(format: ExportFormat) {
      let made = await call('export_file', { flowId: flow.flowId, format });
      while (!made.downloadUrl) made = await call('export_file', { exportId: made.exportId });
      // Only the path: this tab may know the studio by another name than its public address.
      const { pathname, search } = new URL(made.downloadUrl);
      Object.assign(document.createElement('a'), {
        href: pathname + search,
        download: made.fileName,
      }).click();
      toast.success(`Exported ${isolate(made.fileName)}`);
      setWarnings(made.warnings);
    },
    onError: toastError,
  });

  return (
    <>
      <Menu
        align="end"
        trigger={
          <Button icon={Download} busy={download.isPending}>
            {download.isPending ? 'Exporting…' : 'Export'}
          </Button>
        }
      >
        {FORMATS.map(({ format, icon: Icon, label, hint }) => (
          <MenuItem
            key={format}
            disabled={download.isPending}
            onSelect={() => download.mutate(format)}
          >
            <Icon />
            <span>
              {label}
              <span className="block text-[13px] text-muted">{hint}</span>
            </span>
          </MenuItem>
        ))}
      </Menu>
      {warnings.length > 0 && (
        <Dialog
          title="Check the file before you send it"
          description="It was exported, but not everything could be put in."
          onClose={() => setWarnings([])}
        >
          <Notice tone="warning">
            <ul className="flex flex-col gap-2">
              {warnings.map((warning) => (
                <li key={warning}>{warning}</li>
              ))}
            </ul>
          </Notice>
        </Dialog>
      )}
    </>
  );
}
