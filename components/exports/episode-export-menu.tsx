import { Captions, Clapperboard, FolderArchive, LayoutGrid, Scissors, Table } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { UnfinishedFrames } from '@/components/editing/unfinished-frames';
import { timelineOf } from '@/lib/rules/episodes/timeline';
import { unfinishedFrames } from '@/lib/rules/unfinished-frames';
import type { Episode } from '@/lib/series/episodes/episode.contract';
import { FormatMenu, type Format } from './format-menu';
import { hasOptions, OptionsDialog, type Choices } from './options-dialog';
import { useExport } from './use-export';

const FORMATS: Format[] = [
  {
    format: 'storyboard_pdf',
    icon: LayoutGrid,
    label: 'Storyboard (PDF)',
    hint: 'Frames with their action and dialogue',
  },
  {
    format: 'mp4',
    icon: Clapperboard,
    label: 'Animatic (MP4)',
    hint: 'A video with subtitles and the audio track',
  },
  {
    format: 'otio',
    icon: Scissors,
    label: 'Editing timeline',
    hint: 'OpenTimelineIO or FCPXML, with the frames',
  },
  {
    format: 'srt',
    icon: Captions,
    label: 'Subtitles',
    hint: 'The dialogue, timed, as SRT or WebVTT',
  },
  {
    format: 'shots_csv',
    icon: Table,
    label: 'Shot list (CSV)',
    hint: 'Edit it in a spreadsheet and import it again',
  },
  {
    format: 'images_zip',
    icon: FolderArchive,
    label: 'Frames (ZIP)',
    hint: 'The kept originals, in order',
  },
];

interface EpisodeExportMenuProps {
  episode: Episode;
  /** Saves the edits that are still on their way. */
  beforeExport?: () => Promise<unknown>;
}

export function EpisodeExportMenu({ episode, beforeExport }: EpisodeExportMenuProps): ReactNode {
  const exporting = useExport(beforeExport);
  const [asked, setAsked] = useState<Format | null>(null);
  const start = ({ format, label }: Format, choices?: Choices): void => {
    setAsked(null);
    void exporting.start(
      label,
      {
        flowId: episode.seriesId,
        episodeId: episode.episodeId,
        format,
        ...choices,
      },
      hasOptions(format) ? unfinishedFrames(episode.title, timelineOf(episode)) : [],
    );
  };
  return (
    <>
      <FormatMenu
        formats={FORMATS}
        exporting={exporting}
        onSelect={(one) => (hasOptions(one.format) ? setAsked(one) : start(one))}
      />
      {asked && (
        <OptionsDialog
          {...asked}
          onExport={(choices) => start(asked, choices)}
          onClose={() => setAsked(null)}
        >
          {asked.format !== 'srt' && <UnfinishedFrames episode={episode} />}
        </OptionsDialog>
      )}
    </>
  );
}
