import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function nearestPackage(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : nearestPackage(dirname(folder));
}

/** Searched for, because this file runs both from lib/ and from the bundle in dist/. */
export const PACKAGE_ROOT = nearestPackage(dirname(fileURLToPath(import.meta.url)));

const manifest = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');
export const VERSION = (JSON.parse(manifest) as { version: string }).version;
