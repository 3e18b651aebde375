import {
  ArrowLeft,
  ArrowRight,
  Ellipsis,
  FolderInput,
  History,
  Pencil,
  Trash2,
} from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { useListEdit } from '@/components/editing/use-list-edit';
import { IconButton } from '@/components/ui/button';
import { CommandItems } from '@/components/ui/command-items';
import { Menu } from '@/components/ui/menu';
import { NameDialog } from '@/components/ui/name-dialog';
import type { Command } from '@/lib/client/commands';
import { groupBySeason, slotBeside, type EpisodeSlot } from '@/lib/client/episodes/seasons';
import { isolate } from '@/lib/client/format';
import { paths } from '@/lib/client/paths';
import type { EpisodeSummary } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import type { MoveEpisode } from './use-move-episode';

interface EpisodeMenuProps {
  flow: Flow;
  episode: EpisodeSummary;
  /** Only where the other episodes are in view. */
  onMove?: MoveEpisode;
  className?: string;
}

export function EpisodeMenu({ flow, episode, onMove, className }: EpisodeMenuProps): ReactNode {
  const { episodeId, title } = episode;
  const router = useRouter();
  const save = useListEdit();
  /** The version when the dialog opened, so that a title saved meanwhile is not overwritten. */
  const [renamedVersion, setRenamedVersion] = useState<number>();
  const remove = (): unknown =>
    save(episodeId, { removed: true }, { says: `Deleted ${isolate(title)}` });

  function moves(move: MoveEpisode): Command[] {
    const groups = groupBySeason(flow);
    const to = (slot: EpisodeSlot | undefined): Command['run'] =>
      slot && (() => move(episodeId, slot));
    return [
      {
        label: 'Move earlier',
        icon: ArrowLeft,
        keys: ['shift+arrowleft'],
        run: to(slotBeside(groups, episodeId, -1)),
      },
      {
        label: 'Move later',
        icon: ArrowRight,
        keys: ['shift+arrowright'],
        run: to(slotBeside(groups, episodeId, 1)),
      },
      ...groups
        .filter(({ id }) => id && id !== episode.seasonId)
        .map(({ id, name, episodes }) => ({
          label: `Move to ${isolate(name)}`,
          icon: FolderInput,
          run: to({ seasonId: id, afterId: episodes.at(-1)?.episodeId }),
        })),
    ];
  }

  const commands = (): Command[][] => [
    [
      { label: 'Rename…', icon: Pencil, run: () => setRenamedVersion(episode.version) },
      {
        label: 'History',
        icon: History,
        run: () => router.push(paths.history(flow.flowId, episodeId)),
      },
    ],
    ...(onMove ? [moves(onMove)] : []),
    [{ label: 'Delete the episode', icon: Trash2, run: remove }],
  ];

  return (
    <>
      <Menu
        align="end"
        trigger={<IconButton label={`More for ${title}`} icon={Ellipsis} className={className} />}
      >
        <CommandItems commands={commands} showsKeys />
      </Menu>
      {renamedVersion && (
        <NameDialog
          title="Rename the episode"
          description="Its title is printed on what you export."
          label="Title"
          initial={title}
          action="Rename"
          onSubmit={(name) =>
            save(
              episodeId,
              { title: name, baseVersion: renamedVersion },
              { label: 'Renamed the episode' },
            ).answer
          }
          onClose={() => setRenamedVersion(undefined)}
        />
      )}
    </>
  );
}
