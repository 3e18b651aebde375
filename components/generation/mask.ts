interface Size {
  width: number;
  height: number;
}

/** In fractions of the picture's width, so that it is the same at any size on the screen. */
export interface Stroke {
  width: number;
  points: { x: number; y: number }[];
}

export function paintStrokes(context: CanvasRenderingContext2D, strokes: Stroke[]): void {
  const scale = context.canvas.width;
  context.lineCap = 'round';
  context.lineJoin = 'round';
  for (const { width, points } of strokes) {
    context.lineWidth = width * scale;
    context.beginPath();
    // The first point goes in twice, a hair apart, so that a tap leaves a dot.
    points.slice(0, 1).forEach(({ x, y }) => context.moveTo(x * scale - 0.01, y * scale));
    points.forEach(({ x, y }) => context.lineTo(x * scale, y * scale));
    context.stroke();
  }
}

/** A PNG of the picture's size, transparent where the strokes are. */
export async function maskFile({ width, height }: Size, strokes: Stroke[]): Promise<File> {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (context) {
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = 'destination-out';
    paintStrokes(context, strokes);
  }
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/png'));
  if (!context || !blob) throw new Error('This picture is too large to mask in this browser.');
  return new File([blob], 'Mask.png');
}
