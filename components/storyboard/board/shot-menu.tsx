import { Ellipsis, FolderInput } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { CommandItems } from '@/components/ui/command-items';
import { Dialog } from '@/components/ui/dialog';
import { Menu } from '@/components/ui/menu';
import { Choices } from '@/components/ui/picker';
import type { Command } from '@/lib/client/commands';
import { findScene, type FoundShot } from '@/lib/client/episodes/find-shot';
import { moveShot } from '@/lib/client/episodes/shot-edits';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import { sceneChoices } from './scene-words';
import { shotCommands } from './shot-commands';
import type { BoardActions } from './use-board-actions';

interface ShotMenuProps {
  episode: Episode;
  found: FoundShot;
  actions: BoardActions;
  showsKeys?: boolean;
}

export function ShotMenu({ episode, found, actions, showsKeys }: ShotMenuProps): ReactNode {
  const [isMoving, setMoving] = useState(false);
  const { id } = found.shot;

  function commands(): Command[][] {
    const [making = [], moving = [], ...rest] = shotCommands(episode, found, actions);
    const run = episode.scenes.length > 1 ? () => setMoving(true) : undefined;
    return [making, [...moving, { label: 'Move to a scene…', icon: FolderInput, run }], ...rest];
  }

  function moveTo(sceneId: string): void {
    const afterId = findScene(episode, sceneId)?.shots.at(-1)?.id;
    actions.change(moveShot(id, { sceneId, afterId }), { focusId: id });
  }

  return (
    <>
      <Menu
        align="end"
        trigger={<IconButton label={`More for shot ${found.number}`} icon={Ellipsis} />}
      >
        <CommandItems commands={commands} showsKeys={showsKeys} />
      </Menu>
      {isMoving && (
        <Dialog
          title={`Move shot ${found.number}`}
          description="It becomes the last shot of the scene that you choose."
          onClose={() => setMoving(false)}
        >
          <div className="rounded-lg border">
            <Choices
              label="Find a scene"
              choices={sceneChoices(episode).filter(({ value }) => value !== found.scene.id)}
              onPick={moveTo}
              onDone={() => setMoving(false)}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}
