import { toCsv } from '@/lib/platform/csv';
import { AppError } from '@/lib/rules/errors';
import { shotListRows } from '@/lib/series/episodes/shot-columns';
import type { Draft } from '../draft';
import { labelled, type Board } from './board';
import { subtitlesOf, toSrt, toVtt } from './subtitles';

function textDraft(boards: Board[], ending: string, type: string, text: () => string): Draft {
  return {
    ...labelled(boards, ending),
    mimeType: `${type}; charset=utf-8`,
    pictures: [],
    write: async (out) => void out.end(text()),
  };
}

export function draftShotList(boards: Board[]): Draft {
  return textDraft(boards, ' - shots.csv', 'text/csv', () =>
    toCsv(shotListRows(boards.map(({ episode }) => episode))),
  );
}

export function draftSubtitles(board: Board, format: 'srt' | 'vtt'): Draft {
  const cues = subtitlesOf(board);
  if (cues.length === 0)
    throw new AppError('not_found', 'This episode has no dialogue to make subtitles of.', {
      next: "Give a shot some with save_episode, as in 'Mara: Hello.'",
    });
  return format === 'srt'
    ? textDraft([board], '.srt', 'application/x-subrip', () => toSrt(cues))
    : textDraft([board], '.vtt', 'text/vtt', () => toVtt(cues));
}
