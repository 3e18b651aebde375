import type { ReactNode } from 'react';
import { Select } from '@/components/ui/field';
import { TEXT_KINDS, type ImportResult } from '@/lib/imports/import-file.contract';
import type { Source } from './choose-source';
import type { Choices } from './use-preview';

const LABELS: Record<(typeof TEXT_KINDS)[number], string> = {
  screenplay: 'A script',
  shot_list: 'A list of shots',
  cast_list: 'A cast list',
};

interface ReadAsProps {
  source: Source;
  kind?: ImportResult['kind'];
  onChange: (choices: Choices) => void;
}

/** Offered only for ambiguous text: `Mara: …` may start a speech or a description. */
export function ReadAs({ source, kind, onChange }: ReadAsProps): ReactNode {
  const isWorkbook = /\.xls[xm]$/i.test(source.fileName);
  const isText = source.text !== undefined || /\.(txt|md)$/i.test(source.fileName);
  if (kind === 'character_card' || !(isText || isWorkbook)) return null;
  return (
    <Select
      label="Read as"
      value={kind ?? ''}
      // The earlier choices applied to the previous format, so they are dropped.
      onChange={({ target }) =>
        onChange({ readAs: TEXT_KINDS.find((one) => one === target.value) })
      }
    >
      {!kind && <option value="">Not recognised</option>}
      {TEXT_KINDS.filter((one) => isText || one !== 'screenplay').map((one) => (
        <option key={one} value={one}>
          {LABELS[one]}
        </option>
      ))}
    </Select>
  );
}
