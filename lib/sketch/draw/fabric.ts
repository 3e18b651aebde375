import { brightness, darken, PAPER } from '../colour';
import type { Fabric } from '../look';
import { box, dot, fill, idFor } from './svg';

function accentOf({ colour, accent }: Fabric): string {
  return accent ?? (brightness(colour) > 0.85 ? darken(colour, 0.6) : PAPER);
}

/** Fills a shape with the fabric's colour and pattern. */
export function cloth(path: string, fabric: Fabric): string {
  if (!fabric.pattern) return fill(path, fabric.colour);
  const tile = patternTile(fabric);
  const id = idFor(tile);
  const pattern = `<pattern id="${id}" width="32" height="32" patternUnits="userSpaceOnUse">${tile}</pattern>`;
  return pattern + fill(path, fabric.colour) + fill(path, `url(#${id})`);
}

function patternTile(fabric: Fabric): string {
  const accent = accentOf(fabric);
  if (fabric.pattern === 'stripes') return fill(box(0, 10, 32, 12), accent);
  if (fabric.pattern === 'dots') return dot(8, 8, 3.6, accent) + dot(24, 24, 3.6, accent);
  const check = fabric.accent ?? darken(fabric.colour, 0.7);
  return fill(box(0, 10, 32, 12), check, 0.3) + fill(box(10, 0, 12, 32), check, 0.3);
}
