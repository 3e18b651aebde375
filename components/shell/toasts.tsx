import type { ReactNode } from 'react';
import { Toaster } from 'sonner';

export function Toasts(): ReactNode {
  return (
    <Toaster
      // In the top bar's free space, where it hides neither a Keep button nor the balance.
      position="top-right"
      offset={{ top: 6, right: 'var(--toast-right, 200px)' }}
      mobileOffset={{ top: 64 }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            'card flex w-full items-center gap-2.5 px-4 py-2.5 font-sans text-[13px] shadow-xl',
          title: 'line-clamp-3',
          actionButton: 'ml-auto min-h-6 shrink-0 font-medium text-accent-ink',
          icon: 'shrink-0 text-muted [&_svg]:size-4',
        },
      }}
    />
  );
}
