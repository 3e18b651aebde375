'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Doorway } from '@/components/ui/doorway';

export default function ErrorPage(): ReactNode {
  return (
    <Doorway
      title="This page could not be shown"
      lead="Your series and pictures are safe, and reloading buys nothing."
    >
      <Button variant="primary" onClick={() => location.reload()}>
        Reload
      </Button>
    </Doorway>
  );
}
