import { Images, Star, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { PageDrop } from '@/components/ui/page-drop';
import { PickPictures } from '@/components/design/pick-pictures';
import { useUploads } from '@/components/design/use-uploads';
import { EmptyState } from '@/components/ui/empty-state';
import { Segments } from '@/components/ui/segments';
import { useCanEdit } from '@/lib/client/session';
import { subjectOf, type AnySitting } from '@/lib/client/sittings';
import { DELETION_GRACE_DAYS } from '@/lib/platform/limits';
import { ShortcutHelp } from './shortcut-help';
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
      <ShortcutHelp />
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

export function NoCandidates({ show }: { show: Shown }): ReactNode {
  const canEdit = useCanEdit();
  if (show === 'starred') {
    return (
      <EmptyState icon={Star} heading="h3" title="Nothing is starred">
        Starred pictures are the shortlist that a review link or an options PDF shows a client.
      </EmptyState>
    );
  }
  if (show === 'deleted') {
    return (
      <EmptyState icon={Trash2} heading="h3" title="Nothing is waiting to be erased">
        A discarded picture that is deleted for good can be brought back from here for{' '}
        {DELETION_GRACE_DAYS} days.
      </EmptyState>
    );
  }
  if (show === 'discarded') {
    return (
      <EmptyState icon={Trash2} heading="h3" title="Nothing is discarded">
        A discarded picture waits here, and can be restored at any time.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Images} heading="h3" title="No candidates yet">
      {canEdit
        ? 'Generate a few, or drop or paste your own, and keep the best. Nothing in the series changes until you do.'
        : 'They appear here as soon as an editor or an agent draws some.'}
    </EmptyState>
  );
}
