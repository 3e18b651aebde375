import type { ReactNode } from 'react';
import type { Style } from '@/lib/rules/styles';

/** How one style paints the motif. */
export interface Finish {
  /** Colours, or the names of `textures`. */
  paints: Record<
    'sky' | 'sun' | 'sea' | 'hill' | 'tower' | 'red' | 'coat' | 'skin' | 'hair' | 'ink',
    string
  >;
  outline?: { width: number; colour?: string };
  /** Hard-edged shadows on the figure and the tower. */
  shade?: string;
  hasLargeEyes?: boolean;
  /** The primitives of a filter for each shape, and of one for the whole picture. */
  shapeFilter?: ReactNode;
  pictureFilter?: ReactNode;

  textures?: Record<string, Texture>;
}

export type Texture =
  | { kind: 'gradient'; colours: string[] }
  | { kind: 'dots'; ink: string; ground: string; radius: number }
  | { kind: 'lines'; ink: string; ground: string; width: number; gap: number; degrees: number };

const dots = (ink: string, ground: string, radius: number): Texture => ({
  kind: 'dots',
  ink,
  ground,
  radius,
});
const lines = (
  ink: string,
  ground: string,
  width: number,
  gap: number,
  degrees: number,
): Texture => ({ kind: 'lines', ink, ground, width, gap, degrees });

/** Roughens the edges, as a hand or a brush does. */
function wobble(frequency: number, scale: number): ReactNode {
  return (
    <>
      <feTurbulence type="fractalNoise" baseFrequency={frequency} numOctaves={3} result="noise" />
      <feDisplacementMap
        in="SourceGraphic"
        in2="noise"
        scale={scale}
        xChannelSelector="R"
        yChannelSelector="G"
        result="drawn"
      />
    </>
  );
}

/** Lets white paper show through what `wobble` has drawn. */
function paper(frequency: string, amount: number): ReactNode {
  return (
    <>
      <feTurbulence type="fractalNoise" baseFrequency={frequency} numOctaves={3} seed={4} />
      <feColorMatrix
        values={`0 0 0 0 1  0 0 0 0 .99  0 0 0 0 .95  ${amount * 2} 0 0 0 ${-amount * 0.8}`}
      />
      <feComposite in2="drawn" operator="atop" />
    </>
  );
}

/** Light from the top left on a rounded form. */
const ROUNDED = (
  <>
    <feGaussianBlur in="SourceAlpha" stdDeviation={3} result="soft" />
    <feOffset dx={-2} dy={-2.5} result="lit" />
    <feFlood floodColor="#2a1200" floodOpacity={0.55} />
    <feComposite in2="lit" operator="out" />
    <feComposite in2="SourceGraphic" operator="atop" result="shaded" />
    <feOffset in="soft" dx={2} dy={2.5} result="unlit" />
    <feFlood floodColor="#fff" floodOpacity={0.5} />
    <feComposite in2="unlit" operator="out" />
    <feComposite in2="shaded" operator="atop" />
    <feDropShadow dx={1} dy={2} stdDeviation={1.5} floodOpacity={0.3} />
  </>
);

// prettier-ignore
export const FINISHES: Record<Exclude<Style['name'], 'Pixel art'>, Finish> = {
  Gouache: {
    paints: { sky: '#f2c9a0', sun: '#e8834a', sea: '#4f8f92', hill: '#6f8448', tower: '#fbf1de', red: '#c4472f', coat: '#e5a82e', skin: '#c98a62', hair: '#45302b', ink: '#33221f' },
    pictureFilter: <>{wobble(0.25, 2.6)}{paper('.06 .3', 0.16)}</>,
  },
  Watercolour: {
    paints: { sky: 'wash', sun: '#f9d27a', sea: '#79b4d6', hill: '#9cc48d', tower: '#fffdf7', red: '#e5786f', coat: '#f5d063', skin: '#efc2a2', hair: '#84645c', ink: '#5d5350' },
    textures: { wash: { kind: 'gradient', colours: ['#a9cdea', '#fdf8ef', '#f6c6c0'] } },
    outline: { width: 0.45, colour: '#8a7c76' },
    pictureFilter: <>{wobble(0.07, 4)}{paper('.045', 0.6)}</>,
  },
  'Clear line': {
    paints: { sky: '#a5dcf5', sun: '#ffe14d', sea: '#2f8fd0', hill: '#6cc04a', tower: '#ffffff', red: '#e5352b', coat: '#ffc81f', skin: '#f3bd94', hair: '#6b3a1e', ink: '#111111' },
    outline: { width: 1.3 },
  },
  'Cel anime': {
    paints: { sky: 'dusk', sun: '#fff6d8', sea: 'water', hill: '#2f6a6a', tower: '#fff1ee', red: '#f0456a', coat: '#ffd166', skin: '#ffe0cc', hair: '#33346b', ink: '#2a2148' },
    textures: {
      dusk: { kind: 'gradient', colours: ['#3b5bd0', '#c583dc', '#ffc39a', '#ffc39a'] },
      water: { kind: 'gradient', colours: ['#f3a6b8', '#3648a8'] },
    },
    outline: { width: 0.55 }, shade: '#6a2c8c44', hasLargeEyes: true,
  },
  'Manga tones': {
    paints: { sky: 'light', sun: '#fff', sea: 'ruled', hill: 'dark', tower: '#fff', red: '#111', coat: '#fff', skin: '#fff', hair: '#111', ink: '#111' },
    textures: { light: dots('#111', '#fff', 0.6), dark: dots('#111', '#fff', 1.15), ruled: lines('#111', '#fff', 0.6, 2.5, 0) },
    outline: { width: 1 }, shade: '#00000026', hasLargeEyes: true,
  },
  'Ink noir': {
    paints: { sky: 'rain', sun: '#f4f1ea', sea: 'swell', hill: '#0b0b0c', tower: '#f4f1ea', red: '#b3121c', coat: '#f4f1ea', skin: '#f4f1ea', hair: '#38383c', ink: '#0b0b0c' },
    textures: { rain: lines('#77777c', '#0b0b0c', 0.4, 9, -70), swell: lines('#f4f1ea', '#0b0b0c', 1, 5, 0) },
    outline: { width: 1.2 }, shade: '#0b0b0c',
    pictureFilter: wobble(0.15, 2),
  },
  Pencil: {
    paints: { sky: '#f6f3ec', sun: '#f6f3ec', sea: 'level', hill: 'light', tower: '#f6f3ec', red: 'dense', coat: '#efebe3', skin: '#f6f3ec', hair: 'dense', ink: '#45433f' },
    textures: { level: lines('#85827c', '#f6f3ec', 0.4, 3.5, -3), light: lines('#6d6a65', '#ebe7df', 0.45, 3, -50), dense: lines('#3e3c39', '#c9c5bd', 0.8, 1.8, -60) },
    outline: { width: 0.8 }, shade: '#0000001a',
    pictureFilter: <>{wobble(0.12, 2.2)}{paper('.9', 0.7)}</>,
  },
  'Cut paper': {
    paints: { sky: '#bfe3dc', sun: '#f79d3c', sea: '#22708f', hill: '#8bb83f', tower: '#fffaf0', red: '#e2483d', coat: '#fac832', skin: '#e3a77c', hair: '#3d2b3d', ink: '#3d2b3d' },
    shapeFilter: <feDropShadow dx={0.8} dy={1.4} stdDeviation={1} floodOpacity={0.5} />,
    pictureFilter: wobble(0.04, 3),
  },
  Linocut: {
    paints: { sky: 'thin', sun: '#dc4a26', sea: 'thick', hill: 'slope', tower: '#f3e7cb', red: '#dc4a26', coat: '#f3e7cb', skin: '#f3e7cb', hair: '#1d2a55', ink: '#1d2a55' },
    textures: { thin: lines('#1d2a55', '#f3e7cb', 0.8, 6, 0), thick: lines('#1d2a55', '#f3e7cb', 2.8, 4.5, 0), slope: lines('#1d2a55', '#f3e7cb', 4, 5, -35) },
    outline: { width: 2 },
    pictureFilter: <>{wobble(0.11, 3)}{paper('.7', 0.3)}</>,
  },
  Risograph: {
    paints: { sky: 'pink', sun: '#ffe32e', sea: 'blue', hill: '#1766c4', tower: '#fdf6ea', red: '#ff4f9e', coat: '#ffe32e', skin: '#ffc9d6', hair: '#27388f', ink: '#27388f' },
    textures: { pink: dots('#ff4f9e', '#fdf0e6', 0.85), blue: dots('#1766c4', '#fdf6ea', 1.2) },
    shapeFilter: <feDropShadow dx={-1.6} dy={1} stdDeviation={0} floodColor="#ff4f9e" />,
    pictureFilter: <>{wobble(0.8, 1)}{paper('.9', 0.55)}</>,
  },
  Clay: {
    paints: { sky: 'backdrop', sun: '#ffc53d', sea: '#3d9bd1', hill: '#74b856', tower: '#fff4e2', red: '#ea5545', coat: '#ffc233', skin: '#eeb08a', hair: '#74452c', ink: '#2b1a12' },
    textures: { backdrop: { kind: 'gradient', colours: ['#8fcbe6', '#e6f3f1'] } },
    shapeFilter: ROUNDED,
    pictureFilter: wobble(0.05, 3),
  },
};
