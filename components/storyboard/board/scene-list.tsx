import { Plus } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { afterIdOf, Reorder, type Dragged, type Spot } from '@/components/ui/reorder';
import { frameRatioOf } from '@/lib/client/draw-target';
import { GAP_PX, rowsWithin, type ShownScene } from '@/lib/client/episodes/board-layout';
import { useEpisodeView } from '@/lib/client/episodes/episode-view';
import { findScene, findShot } from '@/lib/client/episodes/find-shot';
import { moveScene } from '@/lib/client/episodes/scene-edits';
import { addShot, moveShot } from '@/lib/client/episodes/shot-edits';
import { useCanEdit } from '@/lib/client/session';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import type { Flow } from '@/lib/series/flow.contract';
import type { MarksOf } from './marks';
import { SceneDialog } from './scene-dialog';
import { SceneHeader } from './scene-header';
import { ShotCard } from './shot-card';
import type { BoardActions, FocusRequest } from './use-board-actions';
import { partIdAt, useBoardKeys } from './use-board-keys';
import { useBoardWindow } from './use-board-window';
import { useFocusRequest } from './use-focus-request';

interface SceneListProps {
  flow: Flow;
  episode: Episode;
  scenes: ShownScene[];
  marksOf: MarksOf;
  /** The scenes alone, without their shots. */
  isOutline: boolean;
  actions: BoardActions;
  focusRequest: FocusRequest | undefined;
  /** The scene or the shot that is open for typing. */
  editedId: string | undefined;
  onEdit: (id: string | undefined) => void;
}

/** Holds only the cards near the window, in the page's own scroll. */
export function SceneList(props: SceneListProps): ReactNode {
  const { flow, episode, scenes, marksOf, isOutline, actions, focusRequest, editedId, onEdit } =
    props;
  const list = useRef<HTMLDivElement>(null);
  const view = useBoardWindow(list, scenes, isOutline ? undefined : frameRatioOf(flow));
  const { grid, placed, from, to } = view;
  const { columns, rowPx } = grid;
  const episodeView = useEpisodeView();
  const editedScene = findScene(episode, editedId);
  useFocusRequest(list, view, focusRequest, onEdit);
  useBoardKeys({ ...props, columns });

  function drop({ kind, id, label }: Dragged, spot: Spot): void {
    const scene = findShot(episode, spot.id)?.scene ?? findScene(episode, spot.id);
    if (!scene) return;
    const peers = kind === 'scene' ? episode.scenes : scene.shots;
    const afterId = afterIdOf(
      peers.map((peer) => peer.id),
      spot,
    );
    actions.change(
      kind === 'scene' ? moveScene(id, afterId) : moveShot(id, { sceneId: scene.id, afterId }),
      // A drag is easily made by accident, and a phone has no Ctrl-Z.
      { says: `Moved ${label.toLowerCase()}` },
    );
  }

  function select(target: Element): void {
    const id = partIdAt(target);
    if (id) episodeView?.select(id);
  }

  const shared = { episode, marksOf, actions, onEdit };
  return (
    <Reorder onDrop={drop}>
      <div
        ref={list}
        className="relative [overflow-anchor:none]"
        style={{ height: view.height }}
        onFocus={({ target }) => select(target)}
      >
        {placed
          .filter(({ top, height }) => top < to && top + height > from)
          .map((one) => {
            const { scene, sceneIndex, shots, top, height } = one;
            const [first, end] = rowsWithin(one, grid, from, to);
            return (
              <section
                key={scene.id}
                data-drop="scene"
                data-id={scene.id}
                className="absolute inset-x-0"
                style={{ top, height }}
              >
                <SceneHeader {...shared} {...{ flow, scene, sceneIndex, isOutline }} />
                {!isOutline && (
                  <ol
                    aria-label={`Shots of scene ${sceneIndex + 1}`}
                    className="grid"
                    style={{
                      gap: GAP_PX,
                      gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
                      gridAutoRows: rowPx - GAP_PX,
                      paddingTop: first * rowPx,
                    }}
                  >
                    {shots.slice(first * columns, end * columns).map((shot) => (
                      <ShotCard
                        key={shot.id}
                        {...shared}
                        {...{ scene, sceneIndex, shot }}
                        characters={flow.characters}
                        isEdited={shot.id === editedId}
                      />
                    ))}
                    {shots.length === 0 && <NoShots sceneId={scene.id} actions={actions} />}
                  </ol>
                )}
              </section>
            );
          })}
      </div>
      {editedScene && (
        <SceneDialog {...{ flow, episode }} scene={editedScene} onClose={() => onEdit(undefined)} />
      )}
    </Reorder>
  );
}

function NoShots({ sceneId, actions }: { sceneId: string; actions: BoardActions }): ReactNode {
  const canEdit = useCanEdit();
  return (
    <li data-drop="shot" data-id={sceneId}>
      <button
        disabled={!canEdit}
        className="flex size-full flex-col items-center justify-center gap-2 rounded-xl border border-dashed border-edge text-muted enabled:hover:bg-well disabled:cursor-default"
        onClick={() => actions.add(addShot(sceneId), { opens: true, focusId: sceneId })}
      >
        {canEdit && <Plus className="size-5" />}
        {canEdit ? 'Add the first shot' : 'No shots yet'}
      </button>
    </li>
  );
}
