import { expect, test } from 'vitest';
import { episodeSchema } from '@/lib/archive/format';
import { newId } from '@/lib/platform/ids';
import { storeDialogue } from '@/lib/series/episodes/stored-dialogue';

test('dialogue has the limit of a save, towards which speakers do not count', () => {
  const { dialogue } = episodeSchema.shape.shots.element.shape;
  const directory = { characters: { meant: () => ({ id: newId('character') }) } };
  const longest = storeDialogue(directory, 'Mara: Hello!!\n'.repeat(800));
  expect(dialogue.parse(longest)).toBe(longest);
  expect(dialogue.safeParse(`a\n${longest}`).success).toBe(false);
  expect(dialogue.safeParse('character_a\u001f'.repeat(1000)).success).toBe(false);
});
