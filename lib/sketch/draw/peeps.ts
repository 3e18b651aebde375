import { createElement, type FC } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
// The package's entry point would also load every one of its bodies, which are not used.
import { Accessories } from 'react-peeps/lib/peeps/accessories/z_options.js';
import { Face } from 'react-peeps/lib/peeps/face/z_options.js';
import { FacialHair } from 'react-peeps/lib/peeps/facialHair/z_options.js';
import { Hair } from 'react-peeps/lib/peeps/hair/z_options.js';
import { group } from './svg';

export type Expression = keyof typeof Face;

type Piece = FC<{ strokeColor: string; backgroundColor: string }>;

function render(piece: Piece, strokeColor: string, backgroundColor = 'none'): string {
  return renderToStaticMarkup(createElement(piece, { strokeColor, backgroundColor }));
}

/** The head's shape and its hair. One ink draws both the hair and the outline of the face. */
export function peepHead(style: keyof typeof Hair, ink: string, skin: string): string {
  return render(Hair[style], ink, skin);
}

// The offsets below are those with which react-peeps assembles a head.

export function peepFace(expression: Expression, ink: string): string {
  return group('translate(159 186)', render(Face[expression], ink));
}

export function peepBeard(beard: keyof typeof FacialHair, colour: string): string {
  return group('translate(123 338)', render(FacialHair[beard], colour));
}

export function peepGlasses(glasses: keyof typeof Accessories, colour: string): string {
  return group('translate(47 241)', render(Accessories[glasses], colour));
}
