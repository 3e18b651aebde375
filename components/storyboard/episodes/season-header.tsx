import clsx from 'clsx';
import { useDraggable } from '@dnd-kit/core';
import { ArrowDown, ArrowUp, Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { CommandItems } from '@/components/ui/command-items';
import { Menu } from '@/components/ui/menu';
import { NameDialog } from '@/components/ui/name-dialog';
import type { Dragged } from '@/components/ui/reorder';
import type { Command } from '@/lib/client/commands';
import { useEdits } from '@/lib/client/edits/use-edits';
import { useFormEdit } from '@/lib/client/edits/use-form-edit';
import type { SeasonGroup } from '@/lib/client/episodes/seasons';
import { countOf, isolate } from '@/lib/client/format';
import { useCanEdit } from '@/lib/client/session';
import type { Flow } from '@/lib/series/flow.contract';
import { NewEpisodeButton } from './new-episode-button';

interface SeasonHeaderProps {
  flow: Flow;
  group: SeasonGroup;
  onMove: (id: string, afterId: string | undefined) => unknown;
}

export function SeasonHeader({ flow, group, onMove }: SeasonHeaderProps): ReactNode {
  const { seasons } = flow;
  const { id, name, episodes } = group;
  const canChange = useCanEdit() && id !== '';
  const save = useFormEdit('Renamed a season');
  const edits = useEdits();
  const [isRenaming, setRenaming] = useState(false);
  const data: Dragged = { kind: 'season', id, label: name };
  const { setNodeRef, listeners } = useDraggable({ id, data, disabled: !canChange });
  const index = seasons.findIndex((one) => one.id === id);

  function remove(): void {
    const says = `Deleted ${isolate(name)}${episodes.length > 0 ? '. Its episodes stay.' : ''}`;
    edits.changeSeries({ remove: [id] }, { says, label: `Deleted ${isolate(name)}` });
  }

  const commands = (): Command[][] => [
    [
      { label: 'Rename…', icon: Pencil, run: () => setRenaming(true) },
      {
        label: 'Move up',
        icon: ArrowUp,
        run: seasons[index - 1] && (() => onMove(id, seasons[index - 2]?.id)),
      },
      {
        label: 'Move down',
        icon: ArrowDown,
        run: seasons[index + 1] && (() => onMove(id, seasons[index + 1]?.id)),
      },
    ],
    [{ label: 'Delete the season', icon: Trash2, run: remove }],
  ];

  return (
    <div className="mb-2 flex h-9 items-center gap-3">
      <h2
        ref={setNodeRef}
        {...listeners}
        className={clsx(
          'min-w-0 truncate text-base font-semibold',
          canChange && 'cursor-grab select-none',
        )}
      >
        <bdi>{name || 'In no season'}</bdi>
      </h2>
      <p className="shrink-0 text-[13px] text-muted">{countOf(episodes.length, 'episode')}</p>
      {canChange && (
        <div className="ml-auto flex">
          <NewEpisodeButton
            {...{ flow, group }}
            variant="ghost"
            size="icon"
            aria-label={`Add an episode to ${name}`}
            title="Add an episode"
          />
          <Menu align="end" trigger={<IconButton label={`More for ${name}`} icon={Ellipsis} />}>
            <CommandItems commands={commands} />
          </Menu>
        </div>
      )}
      {isRenaming && (
        <NameDialog
          title="Rename the season"
          description="Its episodes stay in it."
          label="Name"
          initial={name}
          action="Rename"
          taken={seasons.filter((one) => one.id !== id)}
          onSubmit={(text) => save.mutateAsync({ seasons: [{ id, name: text }] })}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}
