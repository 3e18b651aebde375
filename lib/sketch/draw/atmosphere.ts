import { lighten, mix, PAPER } from '../colour';
import type { Scene } from '../look';
import type { Shot } from '../subject';
import type { Stage } from './scenery';
import { box, dot, fill, line } from './svg';

/** The tint of each time of day, in the middle of the frame and in its corners. */
const HOURS: Record<Scene['time'], [string, string]> = {
  dawn: ['#fff4e8', '#f0d4d6'],
  day: ['#ffffff', '#ebe6ee'],
  dusk: ['#ffe9cf', '#d9aab4'],
  night: ['#dfe2fa', '#8f96cf'],
  overcast: ['#f0f2f6', '#c6ccd8'],
};

function drawWeather(weather: Shot['weather'], { width, random }: Stage): string {
  const scattered = (draw: (x: number, y: number) => string): string =>
    Array.from({ length: Math.min(300, width / 14) }, () =>
      draw(random.between(0, width + 20), random.between(-40, 1000)),
    ).join('');
  if (weather === 'rain')
    return line(
      scattered((x, y) => `M${x} ${y}l-14 52`),
      '#e3eefc',
      2.6,
      0.5,
    );
  if (weather === 'snow') return scattered((x, y) => dot(x, y, random.between(2, 8), PAPER, 0.85));
  return weather
    ? `<linearGradient id="fog" x2="0" y2="1"><stop stop-color="${PAPER}" stop-opacity="0.15"/><stop offset="1" stop-color="${PAPER}" stop-opacity="0.6"/></linearGradient>` +
        fill(box(0, 0, width + 1, 1001), 'url(#fog)')
    : '';
}

/** The weather and the light, which lie over the people as they do over the place. */
export function drawAtmosphere({ place, glow, isDim, weather }: Shot, stage: Stage): string {
  const isInside = 'room' in place;
  const time = isInside ? place.room.time : place.scene.time;
  // A room has drawn its own hour, and has lamps.
  let [middle, corners] = HOURS[time].map((tone) => lighten(tone, isInside ? 0.6 : 0)) as [
    string,
    string,
  ];
  if (glow) [middle, corners] = [lighten(glow, 0.74), mix(corners, glow, 0.55)];
  if (isDim) [middle, corners] = [mix(middle, '#6a6490', 0.16), mix(corners, '#221c44', 0.66)];
  const stops = `<stop offset="0.3" stop-color="${middle}"/><stop offset="1" stop-color="${corners}"/>`;
  return (
    (isInside && weather !== 'fog' ? '' : drawWeather(weather, stage)) +
    `<radialGradient id="tint" cy="0.42" r="0.72">${stops}</radialGradient>` +
    `<g style="mix-blend-mode:multiply">${fill(box(0, 0, stage.width + 1, 1001), 'url(#tint)')}</g>`
  );
}
