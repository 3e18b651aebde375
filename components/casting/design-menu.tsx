import { Copy, Ellipsis, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { CopyToSeriesDialog } from '@/components/series/list/copy-to-series-dialog';
import { IconButton } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import type { Design } from '@/lib/rules/looks';
import type { Flow } from '@/lib/series/flow.contract';
import { RemoveDesignDialog } from './remove-design-dialog';

interface DesignMenuProps {
  flow: Flow;
  design: Design;
  className?: string;
}

export function DesignMenu({ flow, design, className }: DesignMenuProps): ReactNode {
  const [dialog, setDialog] = useState<'copy' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu
        align="end"
        trigger={
          <IconButton label={`More for ${design.name}`} icon={Ellipsis} className={className} />
        }
      >
        <MenuItem onSelect={() => setDialog('copy')}>
          <Copy /> Copy to another series…
        </MenuItem>
        <MenuItem onSelect={() => setDialog('remove')}>
          <Trash2 /> Remove…
        </MenuItem>
      </Menu>
      {dialog === 'copy' && <CopyToSeriesDialog flow={flow} entryId={design.id} onClose={close} />}
      {dialog === 'remove' && <RemoveDesignDialog flow={flow} design={design} onClose={close} />}
    </>
  );
}
