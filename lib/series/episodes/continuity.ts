import { isOffScreen, speechesOf } from '@/lib/rules/episodes/dialogue';
import type { Directory } from './directory';
import type { ContinuityNote, Scene } from './episode.contract';

export function continuityNotes({ characters }: Directory, scene: Scene): ContinuityNote[] {
  const notes: ContinuityNote[] = [];
  const lastWorn = new Map<string, string>();
  for (const { id: shotId, cast, dialogue } of scene.shots) {
    const note = (code: ContinuityNote['code'], name: string, message: string): void => {
      notes.push({ code, sceneId: scene.id, shotId, name, message });
    };
    for (const { name, outfit } of cast) {
      const before = lastWorn.get(name) ?? outfit;
      if (before !== outfit)
        note(
          'outfit_changes',
          name,
          `${name} changes from "${before}" to "${outfit}" within the scene.`,
        );
      lastWorn.set(name, outfit);
    }
    const speakers = speechesOf(dialogue, (name) => characters.find(name) !== undefined)
      .filter((speech) => speech.speaker && !isOffScreen(speech))
      .map(({ speaker }) => characters.find(speaker)?.name ?? speaker);
    for (const name of new Set(speakers)) {
      if (cast.some((one) => one.name === name)) continue;
      const message = characters.find(name)
        ? `${name} speaks, but is not in this shot's cast. Add them, or mark the line (O.S.).`
        : `${name} speaks, but is no character of the series.`;
      note('speaker_not_in_cast', name, message);
    }
  }
  return notes;
}
