import type { Look } from '../look';
import type { Random } from '../random';
import { readDescription } from '../read/description';
import type { Prompt } from '../read/prompt';
import { isOutdoors, readScene } from '../read/scene';
import { propKind, roomKind } from '../read/things';
import { toWords } from '../read/words';
import type { Backdrop, Content, Palette } from '../subject';
import { chooseBackdrop, choosePalette } from './colours';
import { chooseLook } from './look';
import { chooseProp, chooseRoom } from './things';

export interface Given {
  /** Someone whom a reference shows. */
  look?: Look;
  /** The colours of the series' style board. */
  palette?: Palette;
}

/** Settles what a new picture shows, from the prompt, the references and the seed. */
export function chooseContent(prompt: Prompt, given: Given, random: Random): Content {
  const { name, description, style } = prompt;
  const { palette } = given;
  const text = `${name}. ${description}`;
  const kind = prompt.kind ?? guessKind(prompt, given);
  if (kind === 'Character') return chooseCharacter(prompt, given, random);
  if (kind === 'Style board') {
    const terrain = random.pick(['hills', 'mountains', 'sea', 'forest'] as const);
    const landmark = terrain === 'sea' ? 'lighthouse' : random.pick(['house', 'castle'] as const);
    return {
      board: choosePalette(description, undefined, random),
      vignette: readScene(description, {
        terrain,
        landmark,
        time: random.pick(['day', 'dawn'] as const),
      }),
    };
  }

  if (kind === 'Prop') {
    const prop = chooseProp(prompt, palette ?? style, random);
    return { prop, backdrop: chooseBackdrop(palette ?? style, [prop.main, prop.accent], random) };
  }
  const room = roomKind(name, description);
  return room
    ? chooseRoom(room, text, palette ?? style, random)
    : { scene: readScene(`${text}. ${style}`, undefined), palette };
}

function guessKind({ description, outfit }: Prompt, given: Given): Prompt['kind'] {
  if (outfit !== null || given.look || readDescription(description).hasPerson) return 'Character';
  const isPlace = toWords(description).some(isOutdoors) || roomKind('', description);
  return !isPlace && propKind('', description) ? 'Prop' : 'Location';
}

function chooseCharacter(prompt: Prompt, given: Given, random: Random): Content {
  const { view, style, isCharacter } = prompt;
  const isSuited = !isCharacter && Boolean(given.look?.clothes.spacesuit);
  const description = readDescription(prompt.description, isSuited);
  // A view is of the kept picture, clothes and all.
  const kept = view && !prompt.changesClothes ? given.look : undefined;
  const look = kept ?? chooseLook(prompt, description, given.look, random);
  return {
    look,
    view,
    mood: description.mood,
    backdrop: backdropFor(look, given.palette ?? style, random),
  };
}

export function backdropFor(
  { person, clothes }: Look,
  style: string | Palette,
  random: Random,
): Backdrop {
  const garment = clothes.spacesuit ?? clothes.outer ?? clothes.top;
  const hat = clothes.hat?.colour ?? person.skin;
  return chooseBackdrop(style, [person.skin, person.hairColour, garment.colour, hat], random);
}
