import type { Settings } from '../settings';
import type { Connection } from './connection';

/** Each kind is loaded on demand, so that a studio on a server never pays for PGlite's memory. */
export async function connect({
  DATABASE_URL,
  FLOW_STUDIO_DATA_DIR,
}: Settings): Promise<Connection> {
  if (DATABASE_URL) return (await import('./server')).connectServer(DATABASE_URL);
  return (await import('./embedded')).connectEmbedded(FLOW_STUDIO_DATA_DIR);
}
