import type { ReactNode } from 'react';
import { Toaster } from 'sonner';

export function Toasts(): ReactNode {
  return (
    <Toaster
      toastOptions={{
        unstyled: true,
        classNames: {
          toast: 'card flex w-full items-center gap-2.5 px-4 py-3 font-sans text-[13px] shadow-xl',
          title: 'line-clamp-3',
          icon: 'shrink-0 text-muted [&_svg]:size-4',
        },
      }}
    />
  );
}
