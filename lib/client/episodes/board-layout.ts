import type { Scene, Shot } from '@/lib/series/episodes/episode.contract';

export const SCENE_HEADER_PX = 56;
export const GAP_PX = 16;

/** A scene with those of its shots that the board shows. */
export interface ShownScene {
  scene: Scene;
  sceneIndex: number;
  shots: Shot[];
}

export interface PlacedScene extends ShownScene {
  top: number;
  height: number;
}

export interface Grid {
  columns: number;
  /** A card and the gap under it. Zero shows the scenes' headers alone. */
  rowPx: number;
}

/** Every card has one height, so all places are known without drawing any. */
export function placeScenes(scenes: ShownScene[], { columns, rowPx }: Grid): PlacedScene[] {
  let top = 0;
  return scenes.map((shown) => {
    const height = SCENE_HEADER_PX + Math.max(1, Math.ceil(shown.shots.length / columns)) * rowPx;
    top += height;
    return { ...shown, top: top - height, height };
  });
}

/** The rows of a scene that lie between two heights of the board: the first, and one past the last. */
export function rowsWithin(
  { top, shots }: PlacedScene,
  { columns, rowPx }: Grid,
  from: number,
  to: number,
): [number, number] {
  const rowCount = Math.ceil(shots.length / columns);
  const rowAt = (y: number): number =>
    Math.min(Math.max((y - top - SCENE_HEADER_PX) / rowPx, 0), rowCount);
  return rowPx ? [Math.floor(rowAt(from)), Math.ceil(rowAt(to))] : [0, 0];
}

/** Where a scene's header or a shot's card starts. */
export function topOf(scenes: PlacedScene[], grid: Grid, id: string): number | undefined {
  for (const { scene, shots, top } of scenes) {
    if (scene.id === id) return top;
    const index = shots.findIndex((shot) => shot.id === id);
    if (index >= 0) return top + SCENE_HEADER_PX + Math.floor(index / grid.columns) * grid.rowPx;
  }
  return undefined;
}

/** The shot that an arrow key leads to. Up and down keep the column, also into another scene. */
export function shotBeside(
  scenes: ShownScene[],
  columns: number,
  id: string,
  direction: 'left' | 'right' | 'up' | 'down',
): Shot | undefined {
  const step = direction === 'left' || direction === 'up' ? -1 : 1;
  if (direction === 'left' || direction === 'right') {
    const all = scenes.flatMap(({ shots }) => shots);
    return all[all.findIndex((shot) => shot.id === id) + step];
  }
  const rows = scenes.flatMap(({ shots }) =>
    Array.from({ length: Math.ceil(shots.length / columns) }, (_, row) =>
      shots.slice(row * columns, (row + 1) * columns),
    ),
  );
  const row = rows.findIndex((shots) => shots.some((shot) => shot.id === id));
  const column = rows[row]?.findIndex((shot) => shot.id === id) ?? 0;
  return rows[row + step]?.[column] ?? rows[row + step]?.at(-1);
}
