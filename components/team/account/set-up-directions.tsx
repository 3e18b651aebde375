import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { StandalonePage } from '@/components/ui/standalone-page';

export function SetUpDirections({ title }: { title: string }): ReactNode {
  return (
    <StandalonePage
      title={title}
      lead="Open the set-up link that the studio printed in its terminal when it last started."
    >
      <Notice tone="info">
        Each start prints a new link and retires the one before. If you have lost it, start the
        studio again.
      </Notice>
    </StandalonePage>
  );
}
