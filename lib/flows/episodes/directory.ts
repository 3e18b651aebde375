import { STYLE_ID, STYLE_NAME } from '@/lib/assets/placement.contract';
import { EVERYDAY, findByName, nameKey, SPACESUIT } from '@/lib/platform/names';
import type { Character, Entry, FlowContent } from '../flow.contract';
import { missingEntry } from '../merge-fields';

/** One list of a flow, by id and by name. A board asks it thousands of times. */
class Index<One extends Entry> {
  readonly #byId: Map<string, One>;
  readonly #byName = new Map<string, One | undefined>();

  constructor(
    readonly noun: string,
    readonly entries: One[],
  ) {
    this.#byId = new Map(entries.map((entry) => [entry.id, entry]));
    for (const entry of entries) {
      // An alias that two share names neither.
      for (const key of new Set(entry.aliases.map(nameKey)))
        this.#byName.set(key, this.#byName.has(key) ? undefined : entry);
    }
    for (const entry of entries) this.#byName.set(nameKey(entry.name), entry);
  }

  get(id: string): One | undefined {
    return this.#byId.get(id);
  }

  find(name: string): One | undefined {
    return this.#byName.get(nameKey(name)) ?? this.get(name);
  }

  require(name: string): One {
    const entry = this.find(name);
    if (!entry) throw missingEntry(this.noun, `named "${name}"`, this.entries);
    return entry;
  }
}

export interface Clothes {
  /** `everyday`, `spacesuit` or an outfit's id. */
  key: string;
  name: string;
  description: string;
  referenceImageUri: string;
}

/** Turns the names that people write into the ids that an episode stores, and back. */
export class Directory {
  readonly characters: Index<Character>;
  readonly locations: Index<Entry>;
  readonly props: Index<Entry>;

  constructor(readonly flow: FlowContent) {
    this.characters = new Index('character', flow.characters);
    this.locations = new Index('location', flow.locations);
    this.props = new Index('prop', flow.props);
  }

  /** An outfit that has been removed gives way to everyday clothes. */
  clothesOf({ outfits, referenceImageUri }: Character, key: string): Clothes {
    if (key === SPACESUIT) {
      const own = findByName(outfits, SPACESUIT);
      const description = [this.flow.spacesuitDesign, own?.description].filter(Boolean).join(' ');
      return { key, name: key, description, referenceImageUri: own?.referenceImageUri ?? '' };
    }
    const outfit = outfits.find(({ id }) => id === key);
    return outfit
      ? { ...outfit, key }
      : { key: EVERYDAY, name: EVERYDAY, description: '', referenceImageUri };
  }

  outfitKeyOf({ name, outfits }: Character, wanted: string): string {
    const outfit = findByName(outfits, wanted) ?? outfits.find(({ id }) => id === wanted);
    const key = nameKey(outfit?.name ?? wanted);
    if (key === EVERYDAY || key === SPACESUIT) return key;
    if (outfit) return outfit.id;
    const known = [{ name: EVERYDAY }, ...outfits];
    throw missingEntry('outfit', `named "${wanted}" for ${name}`, known);
  }

  /** Of anything that has a reference. Empty for what has been removed. */
  nameOf(id: string): string {
    if (id === STYLE_ID) return STYLE_NAME;
    return (this.characters.get(id) ?? this.locations.get(id) ?? this.props.get(id))?.name ?? '';
  }

  /** All that have a reference and go by this name. */
  idsOf(name: string): string[] {
    const ids = [this.characters, this.locations, this.props].flatMap(
      (index) => index.find(name)?.id ?? [],
    );
    if (ids.length > 0) return ids;
    if ([STYLE_ID, nameKey(STYLE_NAME)].includes(nameKey(name))) return [STYLE_ID];
    throw missingEntry(
      'character',
      `named "${name}", nor a location or a prop`,
      this.flow.characters,
    );
  }
}
