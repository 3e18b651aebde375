import { conflictKey } from '@/lib/rules/conflict-key';
import { EVERYDAY } from '@/lib/rules/wardrobe';
import type { Worn } from '@/lib/series/episodes/episode.contract';
import type { Conflict, Resolve, RevisedField } from '../revision.contract';
import { isSame, type Base, type Value } from './outline';

export type UnresolvedConflict = Omit<Conflict, 'take' | 'number'>;

const nameInWords = (one: string | Worn): string =>
  typeof one === 'string'
    ? one
    : one.name + (one.outfit && one.outfit !== EVERYDAY ? ` (${one.outfit})` : '');

export function inWords(value: Value): string {
  return Array.isArray(value) ? value.map(nameInWords).join('; ') : String(value);
}

/** Settles conflicts as the caller asked, and lists them. */
export class Choices {
  readonly conflicts: Omit<Conflict, 'number'>[] = [];
  /** Those that the board keeps only because nobody chose. The next import asks again. */
  readonly open = new Set<string>();
  isAnyChosen = false;
  readonly #wasOpen?: Set<string>;
  readonly #named: Map<string, Conflict['take']>;

  constructor(
    base: Base | undefined,
    private readonly resolve: Resolve,
  ) {
    this.#wasOpen = base && new Set(base.open);
    const list = Array.isArray(resolve) ? resolve : [];
    this.#named = new Map(list.map(({ id, field, take }) => [conflictKey(id, field), take]));
  }

  /** Whether any difference here is a conflict, as it is everywhere with no base. */
  isOpen(id: string, field: RevisedField): boolean {
    return this.#wasOpen?.has(conflictKey(id, field)) ?? true;
  }

  /** `keys` names all that this one choice settles. */
  takesFile(clash: UnresolvedConflict, keys = [conflictKey(clash.id, clash.field)]): boolean {
    const chosen =
      this.resolve === 'file' ? 'file' : this.#named.get(conflictKey(clash.id, clash.field));
    this.conflicts.push({ ...clash, take: chosen ?? 'board' });
    if (chosen) this.isAnyChosen = true;
    else for (const key of keys) this.open.add(key);
    return chosen === 'file';
  }

  /** The three-way rule for one field: undefined where the board's value stays with no conflict. */
  compare(
    id: string,
    field: RevisedField,
    values: { base?: Value; file?: Value; board: Value },
  ): { clash?: UnresolvedConflict } | undefined {
    const { file, board } = values;
    const base = this.isOpen(id, field) ? undefined : values.base;
    if (file === undefined || isSame(file, board) || isSame(file, base)) return undefined;
    if (isSame(board, base)) return {};
    const known = base === undefined ? {} : { base: inWords(base) };
    return { clash: { id, field, ...known, board: inWords(board), file: inWords(file) } };
  }

  /** `board` with those of the file's `fields` that it takes. */
  mergeFields<Field extends RevisedField, Part extends Record<Field, Value> & { id: string }>(
    fields: readonly Field[],
    base: Partial<Record<Field, Value>> | undefined,
    file: Partial<Record<Field, Value>>,
    board: Part,
  ): Part {
    const taken = fields.filter((field) => {
      const values = { base: base?.[field], file: file[field], board: board[field] };
      const change = this.compare(board.id, field, values);
      return change && (!change.clash || this.takesFile(change.clash));
    });
    return { ...board, ...Object.fromEntries(taken.map((field) => [field, file[field]])) };
  }
}
