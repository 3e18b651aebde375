import type { ReactNode } from 'react';
import { Archive, ArchiveRestore, Copy, Ellipsis } from 'lucide-react';
import { Age } from '@/components/ui/age';
import { IconButton } from '@/components/ui/button';
import { Initial } from '@/components/ui/initial';
import { Link } from '@/components/ui/link';
import { Menu, MenuItem } from '@/components/ui/menu';
import { Picture } from '@/components/ui/picture';
import { TruncatedName } from '@/components/ui/truncated-name';
import type { OutputOf } from '@/lib/client/call';
import { countOf } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import { useIsEditor } from '@/lib/client/session';
import { useSeriesActions } from './use-series-actions';

/** More would cut each picture to a sliver. */
const MAX_COVERS = 2;

interface SeriesCardProps {
  flow: OutputOf<'list_flows'>['flows'][number];
  /** Its name, told apart from others in the list. */
  title?: string;
}

export function SeriesCard({ flow, title = flow.name }: SeriesCardProps): ReactNode {
  const covers = [...new Set(flow.coverUris)].slice(0, MAX_COVERS);
  return (
    <li className="relative">
      <Link
        href={paths.cast(flow.flowId)}
        className="block overflow-hidden card transition-colors hover:border-edge"
      >
        <div className="flex aspect-2/1 gap-px overflow-hidden bg-well *:min-w-0 *:flex-1">
          {covers.map((uri) => (
            <Picture key={uri} uri={uri} alt="" width={320} crop />
          ))}
          {covers.length === 0 && <Initial name={flow.name} className="text-4xl" />}
        </div>
        <div className="p-4 pr-12">
          <h2 className="text-[15px] font-semibold">
            <TruncatedName>{title}</TruncatedName>
          </h2>
          <p className="mt-0.5 text-[13px] text-muted">
            {countOf(flow.characterCount, 'character')} · edited <Age time={flow.updatedAt} />
          </p>
        </div>
      </Link>
      {useIsEditor() && <SeriesMenu flow={flow} className="absolute right-3 bottom-5" />}
    </li>
  );
}

interface SeriesMenuProps {
  flow: { flowId: string; name: string; archived: boolean };
  className: string;
}

function SeriesMenu({ flow, className }: SeriesMenuProps): ReactNode {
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
