import { Keyboard } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useCanEdit } from '@/lib/client/session';
import { useShortcuts } from './use-shortcuts';

const SHORTCUTS = [
  { keys: ['←', '→', '↑', '↓'], does: 'Move through the pictures' },
  { keys: ['Space'], does: 'Enlarge, and go back' },
  { keys: ['K'], does: 'Keep this picture', edits: true },
  { keys: ['U'], does: 'Undo the last Keep', edits: true },
  { keys: ['?'], does: 'Show this list' },
];

export function ShortcutHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const canEdit = useCanEdit();
  useShortcuts((key) => {
    if (key === '?') setOpen(true);
    return key === '?';
  });
  return (
    <>
      <Button
        variant="ghost"
        size="small"
        icon={Keyboard}
        className="mt-3 -ml-2.5 font-normal pointer-coarse:hidden"
        onClick={() => setOpen(true)}
      >
        Keyboard shortcuts
      </Button>
      {isOpen && (
        <Dialog
          title="Keyboard shortcuts"
          description="They work whenever you are not typing."
          onClose={() => setOpen(false)}
        >
          <dl className="divide-y">
            {SHORTCUTS.filter(({ edits }) => canEdit || !edits).map(({ keys, does }) => (
              <div key={does} className="flex items-center justify-between gap-4 py-2.5">
                <dt>{does}</dt>
                <dd className="flex gap-1">
                  {keys.map((key) => (
                    <kbd
                      key={key}
                      className="grid h-6 min-w-6 place-items-center rounded-md border border-edge bg-well px-1.5 font-sans text-xs"
                    >
                      {key}
                    </kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
