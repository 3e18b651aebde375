import { isDeepStrictEqual } from 'node:util';
import {
  listsIn,
  type FieldValue,
  type List,
  type Node,
  type Shape,
} from '@/lib/rules/patches/document-shape';
import type { Changes } from '../history';

export function listOfCell(key: string): string | undefined {
  return key.includes('/') ? key.slice(0, key.indexOf('/')) : undefined;
}

interface Index {
  /** By path. */
  lists: Map<string, List>;
  /** By the entry's id. */
  places: Map<string, { list: List; at: number }>;
}
const indexes = new WeakMap<Node, Index>();

function indexOf(shape: Shape, document: Node): Index {
  const known = indexes.get(document);
  if (known) return known;
  const index: Index = { lists: new Map(), places: new Map() };
  for (const list of listsIn(shape, document)) {
    index.lists.set(list.path, list);
    list.entries.forEach(({ id }, at) => index.places.set(id, { list, at }));
  }
  indexes.set(document, index);
  return index;
}

/** The cells of a document while its history is walked back, each looked up only when asked for. */
export class PastCells {
  readonly #rewound = new Map<string, FieldValue | null>();
  readonly #paths = new Map<string, string>();
  readonly #index: Index;

  constructor(
    private readonly shape: Shape,
    private readonly newest: Node,
  ) {
    this.#index = indexOf(shape, newest);
  }

  get(key: string): FieldValue | undefined {
    if (this.#rewound.has(key)) return this.#rewound.get(key) ?? undefined;
    const path = listOfCell(key);
    return path ? this.#next(path, key.slice(path.length + 1)) : this.#field(key);
  }

  /** The list that holds an entry, or held it. Empty for the document itself. */
  pathOf(id: string): string {
    return this.#paths.get(id) ?? this.#index.places.get(id)?.list.path ?? '';
  }

  /** Of the entries that a version removed or moved. */
  learnPaths(changes: Changes): void {
    for (const [key, id] of Object.entries(changes)) {
      const path = listOfCell(key);
      if (path && typeof id === 'string') this.#paths.set(id, path);
    }
  }

  rewind(changes: Changes): void {
    for (const [key, value] of Object.entries(changes)) this.#rewound.set(key, value);
  }

  #next(path: string, id: string): string | undefined {
    const list = this.#index.lists.get(path);
    if (!id) return list?.entries[0]?.id;
    const place = this.#index.places.get(id);
    return place && place.list === list ? list.entries[place.at + 1]?.id : undefined;
  }

  #field(key: string): FieldValue | undefined {
    const [id = '', field = ''] = key.split('.');
    const place = this.#index.places.get(id);
    const value = (id ? place?.list.entries[place.at] : this.newest)?.[field];
    const blank = (place?.list.shape ?? this.shape).blank[field];
    return isDeepStrictEqual(value, blank) ? undefined : (value as FieldValue | undefined);
  }
}
