import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { PickPictures } from '@/components/pictures/pick-pictures';
import { useUploads } from '@/components/pictures/use-uploads';
import { PageDrop } from '@/components/ui/page-drop';
import { Segments } from '@/components/ui/segments';
import { ShortcutsButton } from '@/components/ui/shortcut-help';
import { useCanEdit } from '@/lib/client/session';
import { subjectOf, type AnySitting } from '@/lib/client/sittings';
import type { Shown } from './use-candidates';

const SHOWN: { value: Shown; label: string }[] = [
  { value: 'undiscarded', label: 'All' },
  { value: 'starred', label: 'Starred' },
  { value: 'discarded', label: 'Discarded' },
  { value: 'deleted', label: 'Deleted' },
];

interface CandidateToolsProps {
  sitting: AnySitting;
  show: Shown;
  onShow: (show: Shown) => void;
}

export function CandidateTools({ sitting, show, onShow }: CandidateToolsProps): ReactNode {
  const canEdit = useCanEdit();
  const uploads = useUploads({
    seriesId: sitting.flow.flowId,
    subject: subjectOf(sitting),
  });

  function add(files: File[]): void {
    onShow('undiscarded');
    uploads.mutate(files);
  }

  return (
    <div className="flex flex-wrap items-center gap-1">
      <Segments label="Show" choices={SHOWN} value={show} onChange={onShow} />
      <span className="grow" />
      <ShortcutsButton />
      {canEdit && (
        <>
          <PickPictures
            variant="ghost"
            size="small"
            icon={Upload}
            busy={uploads.isPending}
            onFiles={add}
          >
            Upload
          </PickPictures>
          <PageDrop label="Drop pictures to add them as candidates" onFiles={add} />
        </>
      )}
    </div>
  );
}
