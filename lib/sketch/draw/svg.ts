import { createHash } from 'node:crypto';

export type Point = readonly [x: number, y: number];
/** A corner of an outline, and how far along each edge its rounding may reach. */
export type Corner = readonly [x: number, y: number, rounding?: number];

const SIDES = [-1, 1] as const;
export type Side = (typeof SIDES)[number];

export function fill(path: string, paint: string, opacity = 1): string {
  return `<path d="${path}" fill="${paint}" fill-opacity="${opacity}"/>`;
}

export function line(path: string, colour: string, width: number, opacity = 1): string {
  return `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-opacity="${opacity}" stroke-linecap="round" stroke-linejoin="round"/>`;
}

/** A see-through shadow, so that it lies on patterns as well as on plain colour. */
export function shade(path: string, strength = 0.13): string {
  return fill(path, '#24143c', strength);
}

export function dot(x: number, y: number, radius: number, paint: string, opacity = 1): string {
  return fill(oval(x, y, radius), paint, opacity);
}

export function group(transform: string, ...content: string[]): string {
  return `<g transform="${transform}">${content.join('')}</g>`;
}

/** Definitions are named after their content, so two that share a name are the same. */
export function idFor(definition: string): string {
  return `d${createHash('sha256').update(definition).digest('hex').slice(0, 12)}`;
}

export function clipped(path: string, ...content: string[]): string {
  const id = idFor(path);
  return `<clipPath id="${id}"><path d="${path}" clip-rule="evenodd"/></clipPath><g clip-path="url(#${id})">${content.join('')}</g>`;
}

export function bothSides(draw: (side: Side) => string): string {
  return SIDES.map(draw).join('');
}

export function oval(x: number, y: number, across: number, down = across): string {
  const arc = `a${across} ${down} 0 1 0`;
  return `M${x - across} ${y}${arc} ${2 * across} 0${arc} ${-2 * across} 0Z`;
}

export function box(x: number, y: number, width: number, height: number, rounding = 0): string {
  const [right, bottom] = [x + width, y + height];
  return outline([
    [x, y, rounding],
    [right, y, rounding],
    [right, bottom, rounding],
    [x, bottom, rounding],
  ]);
}

export function polyline(points: readonly Point[]): string {
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
}

/** A closed shape through the corners. Generous roundings run together into one smooth curve. */
export function outline(corners: readonly Corner[]): string {
  const curves = corners.map(([x, y, rounding = 0], index) => {
    const towards = ([otherX, otherY]: Corner): string => {
      const share = Math.min(0.5, rounding / (Math.hypot(otherX - x, otherY - y) || 1));
      return `${(x + (otherX - x) * share).toFixed(1)} ${(y + (otherY - y) * share).toFixed(1)}`;
    };
    const next = corners[(index + 1) % corners.length]!;
    return `${towards(corners.at(index - 1)!)}Q${x} ${y} ${towards(next)}`;
  });
  return `M${curves.join('L')}Z`;
}

/** Completes the right half of an outline with its mirror image. */
export function symmetric(rightHalf: readonly Corner[]): string {
  const leftHalf = rightHalf
    .filter(([x]) => x !== 0)
    .map(([x, y, rounding]): Corner => [-x, y, rounding]);
  return outline([...rightHalf, ...leftHalf.reverse()]);
}
