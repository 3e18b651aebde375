'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { StandalonePage } from '@/components/ui/standalone-page';

export default function ErrorPage(): ReactNode {
  return (
    <StandalonePage
      title="This page could not be shown"
      lead="Your series and pictures are safe, and reloading buys nothing."
    >
      <Button variant="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    </StandalonePage>
  );
}
