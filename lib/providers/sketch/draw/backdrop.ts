import { distance, lighten, mix } from '../colour';
import type { Look } from '../look';
import type { Random } from '../random';
import { firstMeaning, lexicon, toWords } from '../read/words';

export interface Backdrop {
  paper: string;
  /** The tone behind the standing figure. */
  halo: string;
  /** The tone behind the portrait. */
  panel: string;
}

interface Tint {
  panels: string[];
  paper: string;
  halo: number;
}

const WARM = ['#eaa98a', '#efc27a', '#e5a3a0', '#dd9270', '#c9c28a'];
const COOL = ['#8fbfc0', '#96b4d8', '#a5c3a2', '#b0a8d6', '#c9a3c4'];
const ANY: Tint = { panels: [...WARM, ...COOL], paper: '#f8f2e7', halo: 0.42 };

const TINTS = lexicon<Tint>([
  ['warm autumn sunset sepia earthy golden', { ...ANY, panels: WARM, paper: '#fbf0e0' }],
  ['cool cold winter icy ocean', { ...ANY, panels: COOL, paper: '#eef3f5' }],
  ['pastel soft', { ...ANY, panels: ANY.panels.map((panel) => lighten(panel, 0.2)), halo: 0.44 }],
  [
    'vivid bold bright vibrant pop',
    { ...ANY, panels: ['#f4b73f', '#f08268', '#45b5b0', '#6aa5ea'] },
  ],
  [
    'night nocturnal dark moody neon',
    { panels: ['#6f7fc0', '#5c97a8', '#9279b8'], paper: '#232842', halo: 0.5 },
  ],
  [
    'monochrome noir greyscale grayscale charcoal',
    { panels: ['#b4b4b6', '#97989c', '#7f8085'], paper: '#ececea', halo: 0.4 },
  ],
]);

export function chooseBackdrop(style: string, { person, clothes }: Look, random: Random): Backdrop {
  const { panels, paper, halo } = firstMeaning(toWords(style), TINTS) ?? ANY;
  const garment = clothes.spacesuit ?? clothes.outer ?? clothes.top;
  const inFront = [
    person.skin,
    person.hairColour,
    garment.colour,
    clothes.hat?.colour ?? person.skin,
  ];
  const contrast = (panel: string): number =>
    Math.min(
      ...inFront.map((colour) => distance(colour, panel)),
      distance(person.skin, mix(paper, panel, halo)),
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
