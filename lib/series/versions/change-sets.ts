import { isDeepStrictEqual } from 'node:util';

/** A version without its content. */
export interface Header {
  version: number;
  userId: string;
  keyId: string | null;
  conversationId: string | null;
  /** The caller sent that id. Otherwise the studio made it up, for the caller to pass back. */
  conversationGiven: boolean;
  restoredVersion: number | null;
  /** The first version of the change set that this one undid. */
  undoneVersion: number | null;
  /** The cells that it changed, unless they are many. */
  cells: string[] | null;
  createdAt: Date;
}

/** Versions that read as one entry of the history, and are undone together. */
export interface ChangeSet {
  /** Oldest first. Other people's versions may lie between them. */
  versions: [Header, ...Header[]];
  /** The version that undid it, unless that was undone in turn. */
  undoneIn?: number;
}

/** A longer pause ends a person's typing, or the work of an agent that names no conversation. */
const PAUSE_MS = 10 * 60_000;

/** `headers` come oldest first. The sets come in the order of their newest versions, newest first. */
export function groupChangeSets(headers: Header[]): ChangeSet[] {
  const conversationOf = ({ keyId, conversationId }: Header): string =>
    `${keyId} ${conversationId}`;
  // The first edit of a conversation can precede its id, so only later ones show where it belongs.
  const conversations = new Set(headers.filter((one) => one.conversationGiven).map(conversationOf));
  const sets = new Map<number, ChangeSet>();
  const open = new Map<string, ChangeSet>();

  for (const header of headers) {
    const { version, userId, keyId, cells, restoredVersion, undoneVersion } = header;
    const inConversation = keyId !== null && conversations.has(conversationOf(header));
    const thread = inConversation ? conversationOf(header) : (keyId ?? userId);
    const standsAlone = version === 1 || restoredVersion !== null || undoneVersion !== null;
    const set = open.get(thread);
    const last = set?.versions.at(-1);
    const goesOn =
      inConversation ||
      (last !== undefined &&
        header.createdAt.getTime() - last.createdAt.getTime() < PAUSE_MS &&
        (keyId !== null || (cells?.length === 1 && isDeepStrictEqual(cells, last.cells))));

    if (set && goesOn && !standsAlone && set.undoneIn === undefined) {
      set.versions.push(header);
      sets.set(version, set);
      continue;
    }
    const started: ChangeSet = { versions: [header] };
    sets.set(version, started);
    if (standsAlone) open.delete(thread);
    else open.set(thread, started);

    // Undoing an undo brings its set back, and so on down the chain.
    let [undone, isUndone] = [sets.get(undoneVersion ?? 0), true];
    while (undone) {
      undone.undoneIn = isUndone ? version : undefined;
      [undone, isUndone] = [sets.get(undone.versions[0].undoneVersion ?? 0), !isUndone];
    }
  }
  return [...new Set([...sets.values()].reverse())];
}
