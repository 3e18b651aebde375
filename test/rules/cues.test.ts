import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cuesOf } from '@/lib/rules/episodes/cues';
import type { Scene } from '@/lib/series/episodes/episode.contract';

function cuesFor(...shots: [dialogue: string, durationMs: number][]) {
  const scene = {
    shots: shots.map(([dialogue, durationMs], index) => ({
      id: `s${index}`,
      dialogue,
      durationMs,
    })),
  };
  return cuesOf({ scenes: [scene as Scene] }, [{ name: 'Mara (young)' }]);
}

describe('subtitle cues', () => {
  it('name a speaker whose name has brackets, though she is not in the shot', () => {
    expect(cuesFor(['Mara (young): Hello.', 1000])).toMatchObject([{ speaker: 'Mara (young)' }]);
  });

  it("share a shot's time among its speeches by length, and leave a silent shot bare", () => {
    expect(
      cuesFor(['', 1000], ['Mira (V.O.): Are you still out there?\nBo: Aye, aye', 5600]),
    ).toEqual([
      {
        shotId: 's1',
        speaker: 'Mira',
        text: 'Are you still out there?',
        startMs: 1000,
        endMs: 4600,
      },
      { shotId: 's1', speaker: 'Bo', text: 'Aye, aye', startMs: 4600, endMs: 6600 },
    ]);
  });

  it('break a long speech where the speaker would pause', () => {
    const parts = [
      'We left the harbour before the lamps were lit.',
      'Nobody saw us go except old Dr. Pell and his dog, and neither will tell.',
    ];
    expect(cuesFor([`Mira: ${parts.join(' ')}`, 9000]).map(({ text }) => text)).toEqual(parts);
  });

  it('count a Japanese letter as two, and start no cue with a full stop', () => {
    const sentence = '港の灯りがともる前に、私たちは静かに船を出したのです。';
    const cues = cuesFor([`ミラ：${sentence.repeat(3)}`, 9000]);
    expect(cues.map(({ text }) => text)).toEqual([sentence, sentence, sentence]);
  });

  it('lose no word, never overlap and fill the shot, however short it is', () => {
    const letters = fc.constantFrom(...'aaabbc  .,「語。😀é');
    const speech = fc.string({ unit: letters, maxLength: 400, size: 'max' });
    const speeches = fc.array(speech, { minLength: 1, maxLength: 20 });
    fc.assert(
      fc.property(speeches, fc.constantFrom(40, 3000, 600_000), (texts, durationMs) => {
        const cues = cuesFor([texts.map((text) => `Z: x${text}`).join('\n'), durationMs]);
        const bare = (text: string): string => text.replace(/\s|Z:/g, '');
        expect(bare(cues.map(({ text }) => text).join(''))).toBe(bare(`x${texts.join('x')}`));
        expect([...cues.map(({ startMs }) => startMs), durationMs]).toEqual([
          0,
          ...cues.map(({ endMs }) => endMs),
        ]);
        expect(cues.every(({ startMs, endMs }) => endMs > startMs)).toBe(true);
        if (durationMs > 40) expect(cues.every(({ text }) => text.length <= 84)).toBe(true);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});
