import { Archive, ArchiveRestore, Copy, Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { Menu, MenuItem } from '@/components/ui/menu';
import { useSeriesActions } from './use-series-actions';

interface SeriesMenuProps {
  flow: { flowId: string; name: string; archived: boolean };
  className: string;
}

export function SeriesMenu({ flow, className }: SeriesMenuProps): ReactNode {
  const { duplicate, archive, restore } = useSeriesActions(flow.flowId);
  const busy = duplicate.isPending || archive.isPending || restore.isPending;
  const trigger = (
    <IconButton label={`More for ${flow.name}`} icon={Ellipsis} busy={busy} className={className} />
  );
  return (
    <Menu align="end" trigger={trigger}>
      <MenuItem disabled={busy} onSelect={duplicate.run}>
        <Copy /> Duplicate
      </MenuItem>
      {flow.archived ? (
        <MenuItem onSelect={restore.run}>
          <ArchiveRestore /> Restore
        </MenuItem>
      ) : (
        <MenuItem onSelect={archive.run}>
          <Archive /> Archive
        </MenuItem>
      )}
    </Menu>
  );
}
