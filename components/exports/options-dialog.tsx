import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Form } from '@/components/ui/form';
import type { InputOf } from '@/lib/client/call';
import {
  FRAME_RATES,
  FRAMES_PER_PAGE,
  type ExportFormat,
} from '@/lib/exports/export-file.contract';
import type { Format } from './format-menu';

export type Choices = InputOf<'export_file'>;

interface Question {
  label: string;
  /** The first is the default, unless one is marked. */
  answers: { text: string; sets: Choices; isDefault?: boolean }[];
}

const FRAME_RATE: Question = {
  label: 'Frames a second',
  answers: FRAME_RATES.map((frameRate) => ({
    text: String(frameRate),
    sets: { frameRate },
    isDefault: frameRate === 24,
  })),
};

const QUESTIONS: Partial<Record<ExportFormat, Question[]>> = {
  storyboard_pdf: [
    {
      label: 'Frames on a page',
      answers: FRAMES_PER_PAGE.toReversed().map((framesPerPage) => ({
        text: String(framesPerPage),
        sets: { framesPerPage },
      })),
    },
  ],
  mp4: [
    {
      label: 'Subtitles',
      answers: [
        { text: 'Drawn into the picture', sets: { burnSubtitles: true } },
        { text: 'A track that players can hide', sets: { burnSubtitles: false } },
      ],
    },
    FRAME_RATE,
  ],
  otio: [
    {
      label: 'Format',
      answers: [
        { text: 'OpenTimelineIO (Resolve)', sets: { format: 'otio' } },
        { text: 'FCPXML (Final Cut Pro)', sets: { format: 'fcpxml' } },
      ],
    },
    FRAME_RATE,
  ],
  srt: [
    {
      label: 'Format',
      answers: [
        { text: 'SRT, for editors and players', sets: { format: 'srt' } },
        { text: 'WebVTT, for the web', sets: { format: 'vtt' } },
      ],
    },
  ],
};

export const hasOptions = (format: ExportFormat): boolean => format in QUESTIONS;

interface OptionsDialogProps extends Format {
  onExport: (choices: Choices) => void;
  onClose: () => void;
  /** Shown under the questions. */
  children: ReactNode;
}

export function OptionsDialog({
  format,
  label,
  hint,
  onExport,
  onClose,
  children,
}: OptionsDialogProps): ReactNode {
  const questions = QUESTIONS[format] ?? [];
  const submit = (chosen: (name: string) => string): void => {
    const picked = questions.map((one) =>
      one.answers.find(({ text }) => text === chosen(one.label)),
    );
    onExport(picked.reduce<Choices>((all, answer) => ({ ...all, ...answer?.sets }), {}));
  };
  return (
    <Dialog title={label} description={`${hint}.`} onClose={onClose}>
      <Form onSubmit={submit}>
        {questions.map(({ label: name, answers }) => (
          <Select
            key={name}
            name={name}
            label={name}
            defaultValue={answers.find(({ isDefault }) => isDefault)?.text}
          >
            {answers.map(({ text }) => (
              <option key={text}>{text}</option>
            ))}
          </Select>
        ))}
        {children}
        <DialogActions>
          <Button type="submit" variant="primary">
            Export
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
