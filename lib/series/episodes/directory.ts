import { EARLIER_FRAME_ID, EARLIER_FRAME_NAME } from '@/lib/rules/episodes/earlier-frame';
import { findByName, nameKey } from '@/lib/rules/names';
import { missingEntry } from '@/lib/rules/patches/missing';
import { STYLE_ID, STYLE_NAME } from '@/lib/rules/placement';
import { EVERYDAY, SPACESUIT } from '@/lib/rules/wardrobe';
import { byNameOrAlias } from '../find-entry';
import type { Character, Entry, FlowContent } from '../flow.contract';
import { findRenamed, type Renames } from './renames';

/** One list of a flow, by id and by name. A board asks it thousands of times. */
class Index<One extends Entry> {
  readonly #byId: Map<string, One>;
  readonly #byName: (name: string) => One | undefined;

  constructor(
    readonly noun: string,
    readonly entries: One[],
    readonly renames?: Renames,
  ) {
    this.#byId = new Map(entries.map((entry) => [entry.id, entry]));
    this.#byName = byNameOrAlias(entries);
  }

  get(id: string): One | undefined {
    return this.#byId.get(id);
  }

  find(name: string): One | undefined {
    return this.#byName(name) ?? this.get(name);
  }

  /** Also by the name that it had when the caller read it. */
  meant(name: string): One | undefined {
    return this.find(name) ?? findRenamed(this.renames, this.entries, name);
  }

  require(name: string): One {
    const entry = this.meant(name);
    if (!entry) throw missingEntry(this.noun, `named "${name}"`, this.entries);
    return entry;
  }
}

/** Turns the names that people write into the ids that an episode stores, and back. */
export class Directory {
  readonly characters: Index<Character>;
  readonly locations: Index<Entry>;
  readonly props: Index<Entry>;

  constructor(
    readonly flow: FlowContent,
    readonly renames?: Renames,
  ) {
    this.characters = new Index('character', flow.characters, renames);
    this.locations = new Index('location', flow.locations, renames);
    this.props = new Index('prop', flow.props, renames);
  }

  outfitKeyOf({ name, outfits }: Character, wanted: string): string {
    const outfit =
      findByName(outfits, wanted) ??
      outfits.find(({ id }) => id === wanted) ??
      findRenamed(this.renames, outfits, wanted);
    const key = nameKey(outfit?.name ?? wanted);
    if (key === EVERYDAY || key === SPACESUIT) return key;
    if (outfit) return outfit.id;
    const known = [{ name: EVERYDAY }, ...outfits];
    throw missingEntry('outfit', `named "${wanted}" for ${name}`, known);
  }

  /** Of anything that has a reference. Empty for what has been removed. */
  nameOf(id: string): string {
    if (id === STYLE_ID) return STYLE_NAME;
    if (id === EARLIER_FRAME_ID) return EARLIER_FRAME_NAME;
    return (this.characters.get(id) ?? this.locations.get(id) ?? this.props.get(id))?.name ?? '';
  }

  /** All that have a reference and go by this name. */
  idsOf(name: string): string[] {
    const ids = [this.characters, this.locations, this.props].flatMap(
      (index) => index.meant(name)?.id ?? [],
    );
    if (ids.length > 0) return ids;
    if ([STYLE_ID, nameKey(STYLE_NAME)].includes(nameKey(name))) return [STYLE_ID];
    if ([EARLIER_FRAME_ID, nameKey(EARLIER_FRAME_NAME)].includes(nameKey(name)))
      return [EARLIER_FRAME_ID];
    throw missingEntry(
      'character',
      `named "${name}", nor a location or a prop`,
      this.flow.characters,
    );
  }
}
