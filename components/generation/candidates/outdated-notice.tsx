import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { useCanEdit } from '@/lib/client/session';
import { useDecide } from './use-decide';

interface OutdatedNoticeProps {
  seriesId: string;
  uri: string;
  reason: string;
}

export function OutdatedNotice({ seriesId, uri, reason }: OutdatedNoticeProps): ReactNode {
  const canEdit = useCanEdit();
  const decide = useDecide(seriesId);
  return (
    <Notice tone="warning" quiet>
      <p>
        <span className="font-medium">Outdated.</span> {reason}
      </p>
      {canEdit && (
        <Button
          size="small"
          className="mt-2"
          busy={decide.isPending}
          onClick={() => decide.mutate([{ uri, action: 'still_good' }])}
        >
          Still good
        </Button>
      )}
    </Notice>
  );
}
