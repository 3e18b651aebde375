import { Check, CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const STATUSES = {
  saving: 'Saving…',
  saved: (
    <>
      <Check /> Saved
    </>
  ),
  stuck: (
    <>
      <CircleAlert className="text-warning" /> Not saved
    </>
  ),
};

export function SaveStatus({ progress }: { progress?: keyof typeof STATUSES }): ReactNode {
  return (
    <span
      role="status"
      className="flex shrink-0 items-center gap-1 text-xs text-muted [&_svg]:size-3.5"
    >
      {progress && STATUSES[progress]}
    </span>
  );
}
