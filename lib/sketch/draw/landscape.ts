import { lighten, mix } from '../colour';
import type { Scene } from '../look';
import type { RandomStreams } from '../random';
import type { Palette } from '../subject';
import { drawLandmark } from './landmarks';
import type { Size } from './layouts';
import { drawRidge, drawSkyline, drawTrees, drawWater, type Stage } from './scenery';
import { box, dot, fill, group, line } from './svg';

interface Light {
  zenith: string;
  horizon: string;
  sun: string;
  /** How far the ground's own colour gives way to the colour of the sky. */
  gloom: number;
}

export const LIGHTS: Record<Scene['time'], Light> = {
  dawn: { zenith: '#9db4dc', horizon: '#fcd9b8', sun: '#fff4d6', gloom: 0.2 },
  day: { zenith: '#7fbfe4', horizon: '#e4f3ee', sun: '#fff3bd', gloom: 0 },
  dusk: { zenith: '#4b3f7e', horizon: '#f7a872', sun: '#ffe2a3', gloom: 0.5 },
  night: { zenith: '#121838', horizon: '#3d4f88', sun: '#f4f0dc', gloom: 0.7 },
  overcast: { zenith: '#7f8a99', horizon: '#d5d9db', sun: '#e9ebea', gloom: 0.4 },
};

const GROUNDS: Record<Scene['terrain'], string> = {
  hills: '#5d9a54',
  sea: '#27799e',
  forest: '#25624a',
  desert: '#d4854a',
  mountains: '#4b6584',
  snow: '#e9f0f7',
  city: '#44527a',
  space: '#b0708c',
};

/** Pulls natural colours towards a palette: not at all at 0, and wholly at 1. */
export interface Grade {
  palette: Palette;
  strength: number;
}

export function drawLandscape(
  scene: Scene,
  { width, height }: Size,
  { layout, detail: random }: RandomStreams,
  grade?: Grade,
): string {
  const graded = (colour: string, index: 0 | 1 | 2 | 3 | 4): string =>
    grade ? mix(colour, grade.palette.colours[index], grade.strength) : colour;
  const natural = LIGHTS[scene.terrain === 'space' ? 'night' : scene.time];
  const light = {
    ...natural,
    zenith: graded(natural.zenith, isStarry(scene) ? 0 : 3),
    horizon: graded(natural.horizon, isStarry(scene) ? 1 : 4),
  };
  // The stage is always 1000 high, and as wide as the picture's proportions make it.
  const stage: Stage = { width: (1000 * width) / height, random };
  const ground = graded(mix(scene.ground ?? GROUNDS[scene.terrain], light.zenith, light.gloom), 1);
  const tone = (depth: number): string => mix(ground, light.horizon, depth);
  const landmarkX = stage.width * layout.pick([0.3, 0.68]);
  const sunX = stage.width - landmarkX;
  const landmark = drawLandmark(scene.landmark, (colour) =>
    mix(colour, light.zenith, light.gloom * 0.45),
  );
  const size = Math.min(1, stage.width / 800);

  return group(
    `scale(${height / 1000})`,
    drawSky(scene, light, sunX, stage),
    drawDistance(scene, tone, stage),
    scene.terrain === 'sea'
      ? drawWater(tone, light.sun, sunX, stage)
      : drawRidge(stage, 730, 40, tone(0.2)),
    landmark && scene.landmark !== 'boat'
      ? fill(
          `M${landmarkX - 330} 860q110-20 170-90q40-34 160-34t160 34q60 70 170 90Z`,
          scene.terrain === 'sea' ? mix('#4a4450', light.zenith, light.gloom * 0.6) : tone(0.2),
        )
      : '',
    group(`translate(${landmarkX} 748) scale(${size})`, landmark),
    drawRidge(stage, 850, scene.terrain === 'sea' ? 10 : 34, tone(0.06)),
    scene.terrain === 'forest' || scene.terrain === 'snow'
      ? drawTrees(stage, 960, 260, graded(mix('#17402f', light.zenith, light.gloom * 0.6), 0), 190)
      : '',
    drawRidge(stage, 945, scene.terrain === 'sea' ? 10 : 26, mix(ground, '#1d1430', 0.18)),
  );
}

/** A location, tinted a little towards the series' colours. */
export function drawOutdoors(
  { scene, palette }: { scene: Scene; palette?: Palette },
  size: Size,
  streams: RandomStreams,
): string {
  return drawLandscape(scene, size, streams, palette && { palette, strength: 0.35 });
}

function isStarry({ terrain, time }: Scene): boolean {
  return terrain === 'space' || time === 'night';
}

function drawSky(scene: Scene, light: Light, sunX: number, { width, random }: Stage): string {
  const gradient = `<linearGradient id="sky" x2="0" y2="1"><stop stop-color="${light.zenith}"/><stop offset="0.64" stop-color="${light.horizon}"/></linearGradient>`;
  const starry = isStarry(scene);
  const sunY = !starry && (scene.time === 'dawn' || scene.time === 'dusk') ? 500 : 230;
  const details = Array.from({ length: starry ? 90 : 4 }, (_, index) => {
    const x = random.between(0, width);
    if (starry) return dot(x, random.between(0, 600), random.between(1, 2.8), light.sun, 0.8);
    const y = 130 + ((index * 3) % 4) * 80;
    const cloudX = ((index + x / width) * width) / 4;
    return fill(
      `M${cloudX - 130} ${y}q10-34 56-30q24-50 84-34q36 8 46 36q60-6 74 28Z`,
      lighten(light.horizon, 0.5),
      0.55,
    );
  });
  const sun =
    scene.terrain === 'space'
      ? dot(sunX, 290, 120, '#e9a66c') +
        group(
          `rotate(-18 ${sunX} 290)`,
          line(
            `M${sunX - 118} 268C${sunX - 330} 350 ${sunX + 330} 350 ${sunX + 118} 268`,
            light.sun,
            14,
          ),
        )
      : dot(sunX, sunY, 125, light.sun, 0.16) + dot(sunX, sunY, 74, light.sun);
  return gradient + fill(box(0, 0, width + 1, 1001), 'url(#sky)') + details.join('') + sun;
}

function drawDistance({ terrain }: Scene, tone: (depth: number) => string, stage: Stage): string {
  switch (terrain) {
    case 'sea':
      return drawRidge(stage, 615, 40, tone(0.68));
    case 'city':
      return (
        drawSkyline(stage, 330, tone(0.6), null) + drawSkyline(stage, 450, tone(0.1), '#ffdf94')
      );
    case 'forest':
      return (
        drawRidge(stage, 570, 70, tone(0.68)) +
        drawTrees(stage, 680, 150, tone(0.48), 50) +
        drawRidge(stage, 665, 12, tone(0.48)) +
        drawTrees(stage, 780, 210, tone(0.28), 90)
      );
    case 'mountains':
    case 'snow':
    case 'space':
      return (
        drawRidge(stage, 520, 150, mix(tone(0.6), '#6f86b5', 0.25), true) +
        drawRidge(stage, 630, 100, mix(tone(0.36), '#6f86b5', 0.15), true)
      );
    default:
      return drawRidge(stage, 580, 70, tone(0.64)) + drawRidge(stage, 660, 55, tone(0.42));
  }
}
