import { brightness, distance, lighten, mix } from '../colour';
import type { Random } from '../random';
import { clothColours } from '../read/colour-words';
import { firstMeaning, lexicon, toWords } from '../read/words';
import type { Backdrop, Palette } from '../subject';

interface Tint {
  panels: string[];
  paper: string;
  halo: number;
  schemes: Palette['colours'][];
}

const WARM: Tint = {
  panels: ['#eaa98a', '#efc27a', '#e5a3a0', '#dd9270', '#c9c28a'],
  paper: '#fbf0e0',
  halo: 0.42,
  schemes: [
    ['#4a2c35', '#a8503c', '#e08a3c', '#efb783', '#fbe6c4'],
    ['#39352b', '#77773f', '#cf5f3a', '#e8b959', '#f7e8c6'],
    ['#43284a', '#96465c', '#ec7b58', '#f2ab8c', '#fde7cd'],
  ],
};
const COOL: Tint = {
  panels: ['#8fbfc0', '#96b4d8', '#a5c3a2', '#b0a8d6', '#c9a3c4'],
  paper: '#eef3f5',
  halo: 0.42,
  schemes: [
    ['#1f3347', '#2f7280', '#ee8a66', '#93c6c6', '#eaf1e4'],
    ['#272e55', '#4f66a3', '#efb94f', '#a5bde3', '#f0eef5'],
    ['#203a36', '#477f66', '#df7f7a', '#a9ccb4', '#f3f1dc'],
  ],
};
const ANY: Tint = {
  ...WARM,
  panels: [...WARM.panels, ...COOL.panels],
  paper: '#f8f2e7',
  schemes: [...WARM.schemes, ...COOL.schemes],
};

function recoloured(change: (colour: string) => string): Tint['schemes'] {
  return ANY.schemes.map((scheme) => scheme.map(change) as Palette['colours']);
}

// prettier-ignore
const TINTS = lexicon<Tint>([
  ['warm autumn sunset sepia earthy golden', WARM],
  ['cool cold winter icy ocean', COOL],
  ['pastel soft', {
    ...ANY, panels: ANY.panels.map((panel) => lighten(panel, 0.2)), halo: 0.44,
    schemes: recoloured((colour) => lighten(colour, 0.24)),
  }],
  ['vivid bold bright vibrant pop', {
    ...ANY, panels: ['#f4b73f', '#f08268', '#45b5b0', '#6aa5ea'],
    schemes: [
      ['#22245c', '#1490a0', '#f4553f', '#fbbd35', '#fdf0d0'],
      ['#33185a', '#3763d6', '#f0488c', '#5fd0cb', '#fff2c2'],
    ],
  }],
  ['night nocturnal dark moody neon', {
    panels: ['#6f7fc0', '#5c97a8', '#9279b8'], paper: '#232842', halo: 0.5,
    schemes: [
      ['#141630', '#463f8c', '#f0569c', '#5cb8d6', '#dcd6f5'],
      ['#101c2b', '#27566b', '#f2a541', '#7b95b8', '#d9e2e6'],
    ],
  }],
  ['monochrome noir greyscale grayscale charcoal', {
    panels: ['#b4b4b6', '#97989c', '#7f8085'], paper: '#ececea', halo: 0.4,
    schemes: recoloured((colour) => mix('#08080a', '#f8f8f8', brightness(colour))),
  }],
]);

/** Colours that the text names take the places of the nearest ones. */
export function choosePalette(style: string, kept: Palette | undefined, random: Random): Palette {
  const words = toWords(style);
  const tint = firstMeaning(words, TINTS);
  const { paper, schemes } = tint ?? ANY;
  const base = kept && !tint ? kept : { paper, colours: random.pick(schemes) };
  const colours: Palette['colours'] = [...base.colours];
  const free = [0, 1, 2, 3, 4];
  for (const named of [...new Set(clothColours(words))].slice(0, 5)) {
    free.sort((a, b) => distance(named, colours[a]!) - distance(named, colours[b]!));
    colours[free.shift()!] = named;
  }
  return { paper: base.paper, colours };
}

function tintOf({ paper, colours: [, middle, accent, light] }: Palette): Omit<Tint, 'schemes'> {
  const panels = [lighten(middle, 0.45), lighten(accent, 0.3), light];
  return { paper, panels, halo: 0.42 };
}

/** The series' style board decides where there is one, and else the words of its style. */
export function chooseBackdrop(
  style: string | Palette,
  inFront: string[],
  random: Random,
): Backdrop {
  const { panels, paper, halo } =
    typeof style === 'string' ? (firstMeaning(toWords(style), TINTS) ?? ANY) : tintOf(style);
  const contrast = (panel: string): number =>
    Math.min(
      ...inFront.map((colour) => distance(colour, panel)),
      distance(inFront[0]!, mix(paper, panel, halo)),
    );
  // Poor matches are dropped, so that no face or coat melts into its backdrop.
  const clearest = panels
    .toSorted((a, b) => contrast(b) - contrast(a))
    .filter((panel, rank) => rank < 2 || contrast(panel) > 42);
  const panel = random.pick(clearest);
  return {
    paper: mix(paper, panel, random.pick([0, 0.1])),
    panel,
    halo: mix(paper, panel, halo + random.between(0, 0.2)),
  };
}
