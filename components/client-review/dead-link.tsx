import type { ReactNode } from 'react';
import { Doorway } from '@/components/account/doorway';

export function DeadLink(): ReactNode {
  return (
    <Doorway
      title="This review link no longer works"
      lead="It has expired or was withdrawn. Anything that you sent through it has been kept."
    >
      <p className="text-muted">Ask whoever sent it for a new one.</p>
    </Doorway>
  );
}
