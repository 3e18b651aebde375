import type { Scope } from './fields.contract';

/** Who is calling, once a cookie or a key has been verified. */
export interface Caller {
  workspaceId: string;
  /** The signed-in person, or the maker of the key. */
  userId: string;
  /** Null for a signed-in person. */
  keyId: string | null;
  /** The person's name or the key's, to show beside their edits. */
  name: string;
  scopes: readonly Scope[];
}

/** One call of an operation. */
export interface Call {
  caller: Caller;
  door: 'mcp' | 'rest' | 'browser';
  conversationId: string | null;
  /** Aborts when the caller has gone. It ends a wait, and never the work. */
  signal: AbortSignal;
}
