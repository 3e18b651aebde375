import type { Random } from '../random';
import { readDescription } from '../read/description';
import { readScene } from '../read/scene';
import { toWords } from '../read/words';
import type { Content } from '../subject';
import { changeShot } from './change-shot';
import { choosePalette } from './colours';
import { chooseLook } from './look';
import { changeProp, changeRoom } from './things';

const FREE_TEXT = { isCharacter: false, outfit: null };

/** Changes what the words name. The picture stays the kind that it is. */
export function changeContent(before: Content, text: string, random: Random): Content {
  if (!text.trim()) return before;
  if ('look' in before) {
    const wishes = readDescription(text, Boolean(before.look.clothes.spacesuit));
    const mood = wishes.mood === 'friendly' ? before.mood : wishes.mood;
    return { ...before, look: chooseLook(FREE_TEXT, wishes, before.look, random), mood };
  }
  if ('scene' in before) {
    const { terrain } = before.scene;
    const scene = readScene(text, before.scene);
    return { ...before, scene: toWords(text).includes('add') ? { ...scene, terrain } : scene };
  }
  if ('board' in before) {
    return {
      board: choosePalette(text, before.board, random),
      vignette: readScene(text, before.vignette),
    };
  }
  if ('prop' in before) return { ...before, prop: changeProp(before.prop, text) };
  if ('shot' in before) return { shot: changeShot(before.shot, text) };
  return { room: changeRoom(before.room, text) };
}
