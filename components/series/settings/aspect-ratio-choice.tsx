import type { ReactNode } from 'react';
import { ASPECT_RATIOS, type Flow } from '@/lib/series/flow.contract';
import { Option, SavedChoice } from './saved-choice';

/** Every ratio's outline has the area of a square with this side. */
const OUTLINE_SIDE_PX = 22;

function outlineOf(ratio: string): { width: number; height: number } {
  const [width = 1, height = 1] = ratio.split(':').map(Number);
  const scale = OUTLINE_SIDE_PX / Math.sqrt(width * height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

export function AspectRatioChoice({ flow }: { flow: Flow }): ReactNode {
  return (
    <SavedChoice
      flow={flow}
      setting="aspectRatio"
      label="Aspect ratio"
      hint="The shape of the series’ frames. Character references are always square."
      className="grid grid-cols-4 gap-2 xl:grid-cols-8"
    >
      {ASPECT_RATIOS.map((ratio) => (
        <Option
          key={ratio}
          value={ratio}
          className="grid grid-rows-[2.5rem_auto] place-items-center py-2 text-[13px]"
        >
          <span className="rounded-[3px] border-[1.5px] border-muted" style={outlineOf(ratio)} />
          {ratio}
        </Option>
      ))}
    </SavedChoice>
  );
}
