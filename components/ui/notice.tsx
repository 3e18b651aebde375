import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { explain } from '@/lib/client/failures';

const TONES = {
  info: { Icon: Info, box: 'bg-panel', icon: 'text-muted' },
  warning: { Icon: TriangleAlert, box: 'border-warning/35 bg-warning/6', icon: 'text-warning' },
  danger: { Icon: CircleAlert, box: 'border-danger/35 bg-danger/6', icon: 'text-danger' },
};

export function Notice({
  tone,
  quiet = tone === 'info',
  children,
}: {
  tone: keyof typeof TONES;
  /** For a lasting notice, which a screen reader should not announce as an alert. */
  quiet?: boolean;
  children: ReactNode;
}): ReactNode {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={quiet ? undefined : 'alert'}
      className={clsx('flex gap-2.5 rounded-lg border p-3 text-[13px] leading-5', box)}
    >
      <Icon className={clsx('mt-0.5 size-4 shrink-0', icon)} />
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="danger">{explain(error)}</Notice>;
}

/** For an action with no form to show its failure in. */
export function toastError(error: unknown): void {
  toast.error(explain(error));
}
