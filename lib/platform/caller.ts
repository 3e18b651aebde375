import type { Role, Scope } from './fields.contract';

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
  /** The role of the person, or of the key's maker. An administrator is an owner everywhere. */
  role: Role;
  /** The one series that a restricted key sees. */
  flowId: string | null;
  /** Null for a key. */
  sessionId: string | null;
}

/** What a caller can see. */
export type AccessScope = Pick<Caller, 'workspaceId' | 'flowId'>;

/** The filter for rows that belong to a workspace and to a series. */
export function within({ workspaceId, flowId }: AccessScope): {
  workspaceId: string;
  flowId?: string;
} {
  return flowId ? { workspaceId, flowId } : { workspaceId };
}

/** One call of an operation. */
export interface Call {
  caller: Caller;
  door: 'mcp' | 'rest' | 'browser';
  conversationId: string | null;
  /** The caller sent that id, which the studio otherwise makes up. */
  conversationGiven: boolean;
  /** The input's, which the versions that this call makes are stored with. */
  requestId?: string;
  /** Paths of a save's fields that came blank over MCP, and were taken out of its input. */
  blankFields: PropertyKey[][];
  /** Aborts when the caller has gone. It ends a wait, and never the work. */
  signal: AbortSignal;
  /** Told during a wait how far the work is. */
  onProgress?(done: number, total: number, message: string): void;
}
