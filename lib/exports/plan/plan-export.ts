import type { AccessScope } from '@/lib/platform/caller';
import type { Queries } from '@/lib/platform/database/connection';
import { invalidField } from '@/lib/rules/errors';
import type { Flow } from '@/lib/series/flow.contract';
import type { ExportFormat, ExportOptions } from '../export-file.contract';
import {
  planShotList,
  planStoryboard,
  planSubtitles,
  planTimeline,
  planVideo,
} from './episode-plans';
import type { ExportPlan } from './export-plan';
import { requireBoard, requireBoards } from './read-boards';
import { planArchive, planBible, planImagesZip, planOptions } from './series-plans';

/** Reads what an export will hold, and refuses one that would be empty or too large. */
export async function planExport(
  db: Queries,
  access: AccessScope,
  flow: Flow,
  format: ExportFormat,
  options: ExportOptions,
): Promise<ExportPlan> {
  const { episodeId } = options;
  switch (format) {
    case 'bible_pdf':
      return planBible(db, flow);
    case 'options_pdf':
      return planOptions(db, flow);
    case 'images_zip':
      return planImagesZip(db, flow, episodeId);
    case 'archive':
      if (episodeId)
        throw invalidField('episodeId', 'must be left out: an archive is a whole series');
      return planArchive(db, access, flow);
    case 'storyboard_pdf':
      return planStoryboard(await requireBoards(db, flow, episodeId), options.framesPerPage);
    case 'shots_csv':
      return planShotList(await requireBoards(db, flow, episodeId));
    case 'srt':
    case 'vtt':
      return planSubtitles(await requireBoard(db, flow, episodeId), format);
    case 'otio':
    case 'fcpxml':
      return planTimeline(await requireBoard(db, flow, episodeId), format, options.frameRate);
    case 'mp4':
      return planVideo(await requireBoard(db, flow, episodeId), options);
  }
}
