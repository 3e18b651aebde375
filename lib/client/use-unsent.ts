import { useMemo, useSyncExternalStore } from 'react';

const NOTHING = '{}';
/** Drafts that the browser would not store. They last as long as the page. */
const unstored = new Map<string, string>();
const listeners = new Set<() => void>();

function read(key: string): string {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) ?? NOTHING;
  } catch {
    return NOTHING;
  }
}

function write(key: string, json: string): void {
  try {
    if (json === NOTHING) localStorage.removeItem(key);
    else localStorage.setItem(key, json);
    unstored.delete(key);
  } catch {
    unstored.set(key, json);
  }
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener('storage', listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener('storage', listener);
  };
}

export interface Unsent<About> {
  /** Keyed by the id of what each draft is about. */
  drafts: Partial<Record<string, { text: string; about: About }>>;
  /** An empty text drops the draft. */
  type: (id: string, text: string, about: About) => void;
  /** Drops these words from the draft, and leaves what was typed after them meanwhile. */
  markSent: (id: string, text: string) => void;
}

/** Texts that are typed and not yet sent. They outlast a reload and a closed tab; tabs share them. */
export function useUnsent<About>(scope: string): Unsent<About> {
  type Drafts = Unsent<About>['drafts'];
  const key = `unsent ${scope}`;
  const json = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => NOTHING,
  );
  const stored = (): Drafts => JSON.parse(read(key)) as Drafts;
  const type: Unsent<About>['type'] = (id, text, about) =>
    write(key, JSON.stringify({ ...stored(), [id]: text ? { text, about } : undefined }));
  return {
    drafts: useMemo(() => JSON.parse(json) as Drafts, [json]),
    type,
    markSent(id, text) {
      const draft = stored()[id];
      if (draft?.text.startsWith(text)) type(id, draft.text.slice(text.length), draft.about);
    },
  };
}
