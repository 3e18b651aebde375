import type { PreparedPicture } from '@/lib/assets/prepare-picture';
import type { ImportInput, ImportResult } from './import-file.contract';

export const LISTS = ['characters', 'locations', 'props'] as const;
export type ListName = (typeof LISTS)[number];

/** A character, a location or a prop, as a file gives it. */
export interface FoundEntry {
  list: ListName;
  name: string;
  aliases: string[];
  description: string;
  picture?: PreparedPicture;
}

/** What a reader makes of a file. It knows nothing of the series. */
export interface Reading extends Pick<ImportResult, 'kind' | 'columns' | 'hasHeader' | 'warnings'> {
  entries: FoundEntry[];
}

export type ReadOptions = Pick<ImportInput, 'fileName' | 'mapping' | 'hasHeader'>;
