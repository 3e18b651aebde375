'use client';

import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { StandalonePage } from '@/components/ui/standalone-page';
import { UnsentComments } from './unsent-comments';

export function DeadLink(): ReactNode {
  const { token } = useParams<{ token: string }>();
  return (
    <StandalonePage
      title="This review link no longer works"
      lead="It has expired or was withdrawn. Anything that you sent through it has been kept."
    >
      <div className="flex flex-col gap-4">
        <p className="text-muted">Ask whoever sent it for a new one.</p>
        <UnsentComments token={token} />
      </div>
    </StandalonePage>
  );
}
