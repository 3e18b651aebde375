import type { AccessScope } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { invalidField } from '@/lib/rules/errors';
import type { Flow } from '@/lib/series/flow.contract';
import type { Draft } from './draft';
import { requireBoard, requireBoards } from './episodes/read-boards';
import type { ExportFormat, ExportOptions } from './export-file.contract';

type Drafter = (
  db: Queries,
  flow: Flow,
  options: ExportOptions,
  access: AccessScope,
) => Promise<Draft>;

const timeline =
  (format: 'otio' | 'fcpxml'): Drafter =>
  async (db, flow, { episodeId, frameRate }) => {
    const { draftTimeline } = await import('./timelines/timeline-zip');
    return draftTimeline(await requireBoard(db, flow, episodeId), format, frameRate);
  };

const subtitles =
  (format: 'srt' | 'vtt'): Drafter =>
  async (db, flow, { episodeId }) => {
    const { draftSubtitles } = await import('./episodes/text-files');
    return draftSubtitles(await requireBoard(db, flow, episodeId), format);
  };

/** Each is loaded on first use, since the PDF libraries take memory that most runs never need. */
export const DRAFTERS: Record<ExportFormat, Drafter> = {
  bible_pdf: async (db, flow) => (await import('./bible-pdf')).draftBible(db, flow),
  options_pdf: async (db, flow) => (await import('./options-pdf')).draftOptions(db, flow),
  images_zip: async (db, flow, { episodeId }) =>
    (await import('./images-zip')).draftImagesZip(db, flow, episodeId),
  async storyboard_pdf(db, flow, { episodeId, framesPerPage }) {
    const { draftStoryboard } = await import('./episodes/storyboard-pdf');
    return draftStoryboard(await requireBoards(db, flow, episodeId), framesPerPage);
  },
  async shots_csv(db, flow, { episodeId }) {
    const { draftShotList } = await import('./episodes/text-files');
    return draftShotList(await requireBoards(db, flow, episodeId));
  },
  srt: subtitles('srt'),
  vtt: subtitles('vtt'),
  otio: timeline('otio'),
  fcpxml: timeline('fcpxml'),
  async mp4(db, flow, options) {
    const { draftVideo } = await import('./video/mp4');
    return draftVideo(await requireBoard(db, flow, options.episodeId), options);
  },
  async archive(db, flow, { episodeId }, access) {
    if (episodeId)
      throw invalidField('episodeId', 'must be left out: an archive is a whole series');
    return (await import('./draft-archive')).draftArchive(db, flow, access);
  },
};
