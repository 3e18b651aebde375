import { useQuery } from '@tanstack/react-query';
import { call, type InputOf } from '@/lib/client/call';
import { keyOf } from '@/lib/client/query-client';
import type { Candidate } from '@/lib/generation/candidate.contract';
import type { FixQuote } from '@/lib/generation/fixes/fix-candidates.contract';
import type { Flow } from '@/lib/series/flow.contract';
import { useDrawingChoice, type Drawing } from '../use-drawing-choice';

export type PictureToFix = InputOf<'quote_fixes'>['pictures'][number];

export function pictureToFix({ image, subject }: Candidate): PictureToFix {
  return { uri: image.uri, subject };
}

export interface Fixes {
  seriesId: string;
  drawing: Drawing;
  /** Undefined until this very selection has been priced with this model. */
  quotes?: (FixQuote & { picture: PictureToFix })[];
  model?: string;
  error: Error | null;
}

/** What fixing these pictures would cost, with the model that the person draws with. */
export function useFixes(flow: Flow, pictures: PictureToFix[]): Fixes {
  const hasFrames = pictures.some(({ subject }) => subject.kind === 'shot');
  const drawing = useDrawingChoice(flow, hasFrames ? 'frames' : 'references');
  const [seriesId, model] = [flow.flowId, drawing.models[0]?.id];
  const input = { seriesId, pictures, model };
  const { data, error } = useQuery({
    queryKey: keyOf('quote_fixes', input),
    queryFn: ({ signal }) => call('quote_fixes', input, { signal }),
    enabled: pictures.length > 0 && model !== undefined,
    // An answer from before a purchase would offer that purchase again.
    gcTime: 0,
  });
  const quotes = data?.fixes.map((quote, index) => ({ ...quote, picture: pictures[index]! }));
  return { seriesId, drawing, quotes, model, error: error ?? drawing.error };
}
