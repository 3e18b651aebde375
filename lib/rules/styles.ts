import type { FlowContent } from '@/lib/series/flow.contract';

/**
 * Wordings for a series' `visualStyle`. Each describes a technique, and names no artist or studio.
 * Every prompt carries one, so it says nothing of subjects, framing or lettering.
 */
export const STYLES = [
  {
    name: 'Gouache',
    visualStyle:
      'Opaque gouache, as in a picture book: simple rounded shapes, matte warm colours, visible dry-brush edges and no outlines.',
  },
  {
    name: 'Watercolour',
    visualStyle:
      'Loose watercolour over a light pencil line: transparent washes that bleed and pool, soft pale colours, and white paper showing through.',
  },
  {
    name: 'Clear line',
    visualStyle:
      'Clear-line comic art: black outlines of one even weight, flat bright colours, precise backgrounds, and no hatching or gradients.',
  },
  {
    name: 'Cel anime',
    visualStyle:
      'Cel-shaded anime: fine clean lines, large expressive eyes, two-tone shadows with hard edges, and luminous painted backgrounds.',
  },
  {
    name: 'Manga tones',
    visualStyle:
      'Black-and-white manga art: crisp pen lines of varying weight, solid blacks, and greys made of dotted screentone. No colour.',
  },
  {
    name: 'Ink noir',
    visualStyle:
      'Noir brush and ink: large pools of solid black, stark white highlights, hard-edged shadows, and deep red as the only colour.',
  },
  {
    name: 'Pencil',
    visualStyle:
      'Graphite pencil on off-white paper: quick confident lines, light hatching for shade and a few smudged greys. No colour.',
  },
  {
    name: 'Cut paper',
    visualStyle:
      'Cut-paper collage: flat shapes of coloured card in layers, with scissor-cut edges, small soft shadows between the layers and no outlines.',
  },
  {
    name: 'Linocut',
    visualStyle:
      'Linocut print in indigo and vermilion on cream paper: bold carved outlines, rows of gouge marks for tone, and slightly uneven inking.',
  },
  {
    name: 'Risograph',
    visualStyle:
      'Risograph print in pink, blue and yellow: simple graphic shapes, grainy halftone shading, and inks that overlap slightly out of register.',
  },
  {
    name: 'Pixel art',
    visualStyle:
      'Pixel art on a coarse, even grid: crisp square pixels, a palette of about sixteen colours, dithered shading and no blur.',
  },
  {
    name: 'Clay',
    visualStyle:
      'Stop-motion clay miniatures: plump hand-shaped forms with faint thumbprints, matte cheerful colours and soft, rounded shadows.',
  },
] as const;
export type Style = (typeof STYLES)[number];

/** The offered style that has exactly this wording. */
export function offeredStyleOf(visualStyle: string): Style | undefined {
  return STYLES.find((style) => style.visualStyle === visualStyle.trim());
}

/** Whether words or a kept picture tell a model how to draw the series. */
export function hasStyle(flow: Pick<FlowContent, 'visualStyle' | 'styleImageUri'>): boolean {
  return Boolean(flow.visualStyle.trim() || flow.styleImageUri);
}

/** The `next` of an answer about a series that has no style. */
export const CHOOSE_A_STYLE =
  'The series has no style, so each picture may come out in another. Before buying, ask your user for a style and a shape, and set visualStyle (or styleImageUri) and aspectRatio with save_flow: a later change marks the pictures outdated. plan_generation offers a dozen wordings in styles.';
