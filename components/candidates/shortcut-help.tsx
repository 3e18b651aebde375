import { Keyboard } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useShortcuts } from '@/components/ui/use-shortcuts';
import { useCanEdit } from '@/lib/client/session';

export interface Shortcut {
  keys: string[];
  does: string;
  /** Not for viewers. */
  edits?: boolean;
}

const FOR_CANDIDATES: Shortcut[] = [
  { keys: ['←', '→', '↑', '↓'], does: 'Move through the pictures' },
  { keys: ['Space'], does: 'Enlarge, and go back' },
  { keys: ['C'], does: 'Compare two pictures' },
  { keys: ['+', '−', '0'], does: 'Zoom in, out, and to fit' },
  { keys: ['K'], does: 'Keep this picture', edits: true },
  { keys: ['S'], does: 'Star it', edits: true },
  { keys: ['X'], does: 'Discard it', edits: true },
  { keys: ['R'], does: 'Refine it', edits: true },
  { keys: ['U'], does: 'Undo the last Keep or discard', edits: true },
  { keys: ['P', 'N'], does: 'Previous and next character, place, prop or shot' },
];

const EVERYWHERE: Shortcut[] = [
  { keys: ['Ctrl', 'K'], does: 'Find anything' },
  { keys: ['?'], does: 'Show this list' },
];

export function ShortcutHelp({
  shortcuts = FOR_CANDIDATES,
}: {
  shortcuts?: Shortcut[];
}): ReactNode {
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
        className="max-sm:hidden pointer-coarse:hidden"
        onClick={() => setOpen(true)}
      >
        Shortcuts
      </Button>
      {isOpen && (
        <Dialog
          title="Keyboard shortcuts"
          description="They work whenever you are not typing."
          onClose={() => setOpen(false)}
        >
          <dl className="divide-y">
            {[...shortcuts, ...EVERYWHERE]
              .filter(({ edits }) => canEdit || !edits)
              .map(({ keys, does }) => (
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
