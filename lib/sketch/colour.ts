/** Every colour here is a `#rrggbb` string. */
export const INK = '#1f1519';
export const PAPER = '#fbf8f1';
export const GOLD = '#e3b34c';

function channels(colour: string): [number, number, number] {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: string, to: string, amount: number): string {
  const target = channels(to);
  const mixed = channels(from).map((value, i) => Math.round(value + (target[i]! - value) * amount));
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** Shadows lean to violet: plain black makes flat colour look dirty. */
export function darken(colour: string, amount: number): string {
  return mix(colour, '#1d1430', amount);
}

export function lighten(colour: string, amount: number): string {
  return mix(colour, '#fffdf7', amount);
}

/** Skin darkens towards red, or it looks bruised. */
export function skinShadow(skin: string, amount = 0.2): string {
  return mix(skin, brightness(skin) > 0.5 ? '#96402c' : '#2c1210', amount);
}

/** From 0 for black to 1 for white. */
export function brightness(colour: string): number {
  const [red, green, blue] = channels(colour);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

export function distance(first: string, second: string): number {
  const other = channels(second);
  return Math.hypot(...channels(first).map((value, i) => value - other[i]!));
}

/** A tone of the colour that shows against it, for seams and folds. */
export function seam(colour: string): string {
  return brightness(colour) < 0.24 ? lighten(colour, 0.18) : darken(colour, 0.24);
}
