import type { Database } from './database/connection';
import type { Events } from './events';
import type { Settings } from './settings';

/** What every layer may use. Higher layers extend it with their own services. */
export interface Platform {
  settings: Settings;
  /** The public address, without a trailing slash. */
  url: string;
  /** Signs cookies and preview links, and encrypts stored keys. */
  secret: string;
  db: Database;
  events: Events;
  /** Aborts when the studio is about to close, to end waits and streams. */
  closing: AbortSignal;
}
