import { Eraser, Undo2 } from 'lucide-react';
import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Picture } from '@/components/ui/picture';
import type { Image } from '@/lib/assets/image.contract';
import { paintStrokes, type Stroke } from './mask';

/** Sharp enough on any screen, however large the picture is. */
const CANVAS_WIDTH = 1024;
const PAINT = '#6158f0';

interface MaskPainterProps {
  image: Image;
  /** Absent where the model takes no mask. */
  strokes: Stroke[] | undefined;
  onChange: (update: (strokes: Stroke[]) => Stroke[]) => void;
}

export function MaskPainter({ image, strokes, onChange }: MaskPainterProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [brushPercent, setBrushPercent] = useState(8);
  const ratio = image.width / image.height;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !strokes) return;
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.strokeStyle = PAINT;
    paintStrokes(context, strokes);
  }, [strokes]);

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Stroke['points'][number] {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  function start(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    const stroke = { width: brushPercent / 100, points: [pointOf(event)] };
    onChange((earlier) => [...earlier, stroke]);
  }

  function extend(event: PointerEvent): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const point = pointOf(event);
    onChange((all) =>
      all.map((one) => (one === all.at(-1) ? { ...one, points: [...one.points, point] } : one)),
    );
  }

  return (
    <div className="flex flex-col gap-2">
      <div
        className="relative mx-auto w-full overflow-hidden rounded-lg border"
        style={{ aspectRatio: ratio, maxWidth: `${46 * ratio}dvh` }}
      >
        <Picture uri={image.uri} alt="The picture to refine" width={640} className="size-full" />
        {strokes && (
          <canvas
            ref={canvas}
            role="img"
            aria-label="Paint over what may change"
            width={CANVAS_WIDTH}
            height={Math.round(CANVAS_WIDTH / ratio)}
            className="absolute inset-0 size-full cursor-crosshair touch-none opacity-55"
            onPointerDown={start}
            onPointerMove={extend}
          />
        )}
      </div>
      {strokes && (
        <div className="flex flex-wrap items-center justify-center gap-1">
          <label className="mr-2 flex items-center gap-2 text-[13px] text-muted">
            Brush
            <input
              type="range"
              min={2}
              max={25}
              value={brushPercent}
              className="h-6 w-28 accent-accent"
              onChange={({ target }) => setBrushPercent(target.valueAsNumber)}
            />
          </label>
          <Button
            variant="ghost"
            size="small"
            icon={Undo2}
            data-repeats
            disabled={strokes.length === 0}
            onClick={() => onChange((all) => all.slice(0, -1))}
          >
            Undo
          </Button>
          <Button
            variant="ghost"
            size="small"
            icon={Eraser}
            disabled={strokes.length === 0}
            onClick={() => onChange(() => [])}
          >
            Clear
          </Button>
        </div>
      )}
    </div>
  );
}
