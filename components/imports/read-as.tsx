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

/** Only for what could be taken for another kind: `Mara: …` starts a speech or a description. */
export function ReadAs({ source, kind, onChange }: ReadAsProps): ReactNode {
  const isWorkbook = /\.xls[xm]$/i.test(source.fileName);
  const isText = source.text !== undefined || /\.(txt|md)$/i.test(source.fileName);
  if (kind === 'character_card' || !(isText || isWorkbook)) return null;
  return (
    <Select
      label="Read as"
      value={kind ?? ''}
      // The other choices were about the other reading.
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
