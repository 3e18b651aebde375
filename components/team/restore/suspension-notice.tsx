import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';

export function SuspensionNotice(): ReactNode {
  return (
    <div className="mb-5">
      <Notice tone="warning" quiet>
        A restore awaits confirmation, and access is suspended until then. Whoever runs the studio
        finds the link for that in its terminal.
      </Notice>
    </div>
  );
}
