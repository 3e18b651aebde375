import { darken, GOLD, lighten, PAPER } from '../colour';
import { fill, line } from './svg';

const FIXED_INKS = {
  gold: GOLD,
  steel: '#c3cad6',
  ink: '#33344a',
  wood: '#b07d52',
  bark: '#7a5139',
  leaf: '#4c9165',
  paper: PAPER,
  glass: '#b5e2e4',
  glow: '#ffdf94',
};

export type Inks = Record<keyof typeof FIXED_INKS | 'main' | 'deep' | 'pale' | 'accent', string>;

/** A path in one of the inks: filled, or with a width, stroked. */
export type Shape = readonly [ink: keyof Inks, path: string, width?: number];

export function inksFor({ main, accent }: { main: string; accent: string }): Inks {
  return { ...FIXED_INKS, main, accent, deep: darken(main, 0.28), pale: lighten(main, 0.35) };
}

export function paint(shapes: readonly Shape[], inks: Inks): string {
  return shapes
    .map(([ink, path, width]) => (width ? line(path, inks[ink], width) : fill(path, inks[ink])))
    .join('');
}
