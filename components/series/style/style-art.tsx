import { useId, type ReactNode } from 'react';
import type { Style } from '@/lib/rules/styles';
import { FINISHES, type Finish, type Texture } from './style-finishes';

const ART_CLASS = 'block aspect-4/3 size-full';

/** The motif from back to front. It runs past the picture's edges, where a filter would fray it. */
const SHAPES: [paint: keyof Finish['paints'], path: string][] = [
  ['sun', 'M80 30a13 13 0 1 0 26 0a13 13 0 1 0-26 0'],
  ['sea', 'M-12 72q12-4 24 0t24 0t24 0t24 0t24 0t24 0t24 0t24 0V132H-12Z'],
  ['hill', 'M70 132Q88 84 120 77T172 80V132Z'],
  ['tower', 'M117 82L122 34H136L141 82Q129 86 117 82Z'],
  ['red', 'M120.5 48H137.5L138.7 60H119.3Z'],
  ['sun', 'M124 25H134V34H124Z'],
  ['red', 'M120 25L129 15L138 25Z'],
  ['hair', 'M24 76Q18 28 48 28T72 76Q48 84 24 76Z'],
  ['red', 'M58 80Q74 72 92 78L86 84L90 92Q74 84 60 90Z'],
  ['coat', 'M14 132Q14 86 48 84T82 132Z'],
  ['skin', 'M30 56Q30 36 48 36T66 56Q66 78 48 79T30 56Z'],
  ['hair', 'M27 56Q26 31 48 31T69 56Q60 52 55 43Q44 54 27 56Z'],
  ['red', 'M32 77Q48 85 64 77Q68 82 65 88Q48 96 31 88Q28 82 32 77Z'],
];
const SHADOWS =
  'M131 34H136L141 82L133 84ZM62 53L66 56Q66 76 51 79Q63 70 62 53ZM64 89Q82 98 82 132H60Q68 108 56 93Z';

function TextureDefinition({ id, texture }: { id: string; texture: Texture }): ReactNode {
  if (texture.kind === 'gradient') {
    return (
      <linearGradient id={id} x2={0} y2={1}>
        {texture.colours.map((colour, index, { length }) => (
          <stop key={index} offset={index / (length - 1)} stopColor={colour} />
        ))}
      </linearGradient>
    );
  }
  const [side, degrees] = texture.kind === 'dots' ? [3, 45] : [texture.gap, texture.degrees];
  return (
    <pattern
      id={id}
      width={side}
      height={side}
      patternUnits="userSpaceOnUse"
      patternTransform={`rotate(${degrees})`}
    >
      <rect width={side} height={side} fill={texture.ground} />
      {texture.kind === 'dots' ? (
        <circle cx={side / 2} cy={side / 2} r={texture.radius} fill={texture.ink} />
      ) : (
        <rect width={side} height={texture.width} fill={texture.ink} />
      )}
    </pattern>
  );
}

function Face({ paints: { ink }, hasLargeEyes }: Finish): ReactNode {
  return (
    <>
      {[41, 56].map((x) => (
        <g key={x}>
          <ellipse
            cx={x}
            cy={61}
            rx={hasLargeEyes ? 3.4 : 1.9}
            ry={hasLargeEyes ? 4.6 : 2.2}
            fill={ink}
          />
          {hasLargeEyes && <circle cx={x - 1} cy={59.4} r={1.4} fill="#fff" />}
        </g>
      ))}
      <path d="M44.5 70q4 3.5 8 0M48 96v30" fill="none" stroke={ink} strokeWidth={1.1} />
    </>
  );
}

function Painted({ finish }: { finish: Finish }): ReactNode {
  const id = useId();
  const { paints, outline, shade, shapeFilter, pictureFilter, textures = {} } = finish;
  const url = (name: string): string => `url(#${id}${name})`;
  const fillOf = (paint: string): string => (paint in textures ? url(paint) : paint);
  return (
    <svg aria-hidden viewBox="0 0 160 120" className={ART_CLASS}>
      <defs>
        {Object.entries(textures).map(([name, texture]) => (
          <TextureDefinition key={name} id={id + name} texture={texture} />
        ))}
        <filter
          id={`${id}shape`}
          x="-50%"
          y="-50%"
          width="200%"
          height="200%"
          colorInterpolationFilters="sRGB"
        >
          {shapeFilter}
        </filter>
        <filter id={`${id}picture`} colorInterpolationFilters="sRGB">
          {pictureFilter}
        </filter>
      </defs>
      <g
        filter={pictureFilter ? url('picture') : undefined}
        strokeLinejoin="round"
        strokeLinecap="round"
      >
        <rect x={-12} y={-12} width={184} height={100} fill={fillOf(paints.sky)} />
        {SHAPES.map(([paint, path]) => (
          <path
            key={path}
            d={path}
            fill={fillOf(paints[paint])}
            stroke={outline && (outline.colour ?? paints.ink)}
            strokeWidth={outline?.width}
            filter={shapeFilter ? url('shape') : undefined}
          />
        ))}
        {shade && <path d={SHADOWS} fill={shade} />}
        <Face {...finish} />
      </g>
    </svg>
  );
}

// prettier-ignore
const PIXEL_COLOURS = { '.': '#5fa8f0', ':': '#9bd4fa', o: '#ffe66b', '~': '#2456b8', '-': '#7fb6f5', g: '#3e9e4c', G: '#27693f', w: '#fff6e6', r: '#dc3545', y: '#f7b928', Y: '#c9841c', s: '#f5b890', h: '#52302a', k: '#1d1526' };
const PIXELS = [
  '........................',
  '........................',
  '.............oo....r....',
  '............oooo..rrr...',
  '.....hhhhh..oooo...o....',
  '....hhhhhhh..oo...www...',
  '...hhhhhshhh......www...',
  '.:.hhhsssshh.:.:.:rrr:.:',
  ':.:hsksssksh:.:.:.rrr.:.',
  ':::hsksssksh::::::www:::',
  ':::hsssssssh::::::www:::',
  '~~~hhssrsshh~~~~~gwwwggg',
  '~-~~rrrrrrrrrr~ggggggggg',
  '~~~~yrrrrry~r~ggggGggggg',
  '~~~yyyyYyyyY~gggggggggGg',
  '-~yyyyyYyyyYYggGgggggggg',
  '~~yyyyyYyyyYYgggggGgGgGg',
  '~~yyyyyYyyyYYGgGgGGGGGGG',
];

function Pixelated(): ReactNode {
  const pathOf = (key: string): string =>
    PIXELS.flatMap((row, y) =>
      [...row].map((one, x) => (one === key ? `M${x} ${y}h1v1h-1Z` : '')),
    ).join('');
  return (
    <svg aria-hidden viewBox="0 0 24 18" shapeRendering="crispEdges" className={ART_CLASS}>
      {Object.entries(PIXEL_COLOURS).map(([key, colour]) => (
        <path key={key} d={pathOf(key)} fill={colour} />
      ))}
    </svg>
  );
}

/** One motif, a girl and a lighthouse, drawn by rules to illustrate a style. No image model made it. */
export function StyleArt({ name }: Pick<Style, 'name'>): ReactNode {
  return name === 'Pixel art' ? <Pixelated /> : <Painted finish={FINISHES[name]} />;
}
