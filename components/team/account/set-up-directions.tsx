import type { ReactNode } from 'react';
import { Doorway } from '@/components/ui/doorway';
import { Notice } from '@/components/ui/notice';

export function SetUpDirections({ title }: { title: string }): ReactNode {
  return (
    <Doorway
      title={title}
      lead="Open the set-up link that the studio printed in its terminal when it last started."
    >
      <Notice tone="info">
        Each start prints a new link and retires the one before. If you have lost it, start the
        studio again.
      </Notice>
    </Doorway>
  );
}
