import { Images, Star, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { useCanEdit } from '@/lib/client/session';
import { DELETION_GRACE_DAYS } from '@/lib/rules/limits';
import type { Shown } from './use-candidates';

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
