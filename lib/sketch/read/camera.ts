import type { Shot } from '../subject';
import { firstMeaning, lexicon, toWords } from './words';

const FRAMINGS = lexicon<Shot['framing']>([
  ['establishing aerial ews els', 'vista'],
  ['wide long ws ls', 'wide'],
  ['full fs', 'full'],
  ['medium mid ms', 'medium'],
  ['shoulder ots', 'shoulder'],
  ['mcu', 'bust'],
  ['close closeup cu', 'face'],
  ['ecu xcu', 'eyes'],
  ['insert detail', 'insert'],
]);

/** How a qualifier, such as "extreme", changes the framing that follows it. */
const QUALIFIED = new Map<string, Shot['framing']>([
  ['extreme wide', 'vista'],
  ['extreme face', 'eyes'],
  ['medium face', 'bust'],
  ['medium wide', 'full'],
]);

const ANGLES = lexicon<Shot['angle']>([
  ['low worm', 'low'],
  ['high overhead bird aerial', 'high'],
  ['dutch canted tilted', 'dutch'],
]);

export function readCamera(text: string): Partial<Pick<Shot, 'framing' | 'angle'>> {
  const words = toWords(text);
  const framings = words.map(
    (word, index) =>
      QUALIFIED.get(`${word} ${FRAMINGS.get(words[index + 1] ?? '')}`) ?? FRAMINGS.get(word),
  );
  return { framing: framings.find(Boolean), angle: firstMeaning(words, ANGLES) };
}
