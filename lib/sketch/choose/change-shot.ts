import type { Scene } from '../look';
import { readActing } from '../read/acting';
import { readCamera } from '../read/camera';
import { readLight, readTime, readWeather } from '../read/light';
import { toWords } from '../read/words';
import type { Shot } from '../subject';

export function atTime(place: Shot['place'], time: Scene['time'] | undefined): Shot['place'] {
  if (!time) return place;
  return 'room' in place
    ? { room: { ...place.room, time } }
    : { ...place, scene: { ...place.scene, time } };
}

/** Changes the camera, the light and the acting where the words name them. */
export function changeShot(shot: Shot, text: string): Shot {
  const { framing = shot.framing, angle = shot.angle } = readCamera(text);
  const { feeling, gesture } = readActing(toWords(text));
  // A colour is the light's only where the words are about light.
  const light = /\b(light|lit\b|glow|tint)/i.test(text) ? readLight(text) : undefined;
  return {
    ...shot,
    framing,
    angle,
    place: atTime(shot.place, readTime(text)),
    glow: light?.glow ?? shot.glow,
    isDim: light?.isDim ?? shot.isDim,
    weather: readWeather(text) ?? shot.weather,
    cast: shot.cast.map((actor) => ({
      ...actor,
      feeling: feeling ?? actor.feeling,
      gesture: gesture ?? actor.gesture,
    })),
  };
}
