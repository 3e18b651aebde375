import type { ReactNode } from 'react';
import { ASPECT_RATIOS, type Flow } from '@/lib/series/flow.contract';
import { Option, SavedChoice } from './saved-choice';

/** Every ratio's outline has the area of a square with this side. */
const OUTLINE_SIDE_PX = 16;

function outlineOf(ratio: string): { width: number; height: number } {
  const [width = 1, height = 1] = ratio.split(':').map(Number);
  const scale = OUTLINE_SIDE_PX / Math.sqrt(width * height);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

export const RATIOS_CLASS = 'tiles-16 gap-1.5 max-sm:grid-cols-4';

/** The items of a radio group. */
export function RatioOptions(): ReactNode {
  return ASPECT_RATIOS.map((ratio) => (
    <Option
      key={ratio}
      value={ratio}
      className="flex h-10 items-center justify-center gap-1.5 text-[13px] whitespace-nowrap"
    >
      <span className="rounded-[3px] border-[1.5px] border-muted" style={outlineOf(ratio)} />
      {ratio}
    </Option>
  ));
}

export function AspectRatioChoice({ flow }: { flow: Flow }): ReactNode {
  return (
    <SavedChoice
      flow={flow}
      setting="aspectRatio"
      label="Aspect ratio"
      hint="The shape of the series’ frames. Character references are always square."
      className={RATIOS_CLASS}
    >
      <RatioOptions />
    </SavedChoice>
  );
}
