import { Menu, X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { OVERLAY_CLASS } from '@/components/ui/dialog';
import { Sidebar } from './sidebar';
import { useSlots } from './slots';

/** The sidebar of a narrow screen. */
export function SidebarDrawer(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { menuBadge } = useSlots();
  return (
    <Dialog.Root open={isOpen} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <IconButton label="Menu" icon={Menu} className="relative -ml-1.5 lg:hidden">
          {menuBadge}
        </IconButton>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className={OVERLAY_CLASS} />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 z-40 w-72 animate-appear border-r bg-panel"
        >
          <Dialog.Title className="sr-only">Menu</Dialog.Title>
          <Dialog.Close asChild>
            <IconButton label="Close" icon={X} className="absolute top-3 right-3" />
          </Dialog.Close>
          <Sidebar onNavigate={() => setOpen(false)} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
