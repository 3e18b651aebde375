import { BookOpen, FolderArchive, LayoutGrid, Package } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flow } from '@/lib/series/flow.contract';
import { FormatMenu } from './format-menu';
import { useExport } from './use-export';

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
  {
    format: 'archive',
    icon: Package,
    label: 'Series archive',
    hint: 'Everything, to keep or to import elsewhere',
  },
] as const;

export function ExportMenu({ flow }: { flow: Flow }): ReactNode {
  const exporting = useExport();
  return (
    <FormatMenu
      formats={FORMATS}
      exporting={exporting}
      onSelect={({ format, label }) => exporting.start(label, { flowId: flow.flowId, format })}
    />
  );
}
