import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvFile, readFirstStart, readSettings } from '@/lib/platform/settings';
import { scratchFolder } from '../support/storage';

test.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['FLOW_STUDIO_URL', 'studio.example.com'],
  ['FLOW_STUDIO_URL', 'https://example.com/studio'],
  ['DATABASE_URL', 'mysql://localhost/studio'],
  ['AUTH_SECRET', 'short'],
  ['FLOW_STUDIO_CONCURRENCY', '0'],
  ['OIDC_ISSUER', 'login.example.com'],
  ['OIDC_ISSUER', 'http://localhost.example.com'],
  ['OPENAI_API_KEY', 'sk-with a space'],
])('%s=%s is refused in one sentence that does not repeat the value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(
    new RegExp(`^The setting ${name} must [^\n]+\\.$`),
  );
  expect(() => readSettings({ [name]: value })).not.toThrow(new RegExp(`\\s${value}\\b`));
});

test('an empty setting is an unset one', () => {
  expect(readSettings({ PORT: '', DATABASE_URL: ' ' })).toEqual(readSettings({}));
});

test('an unattended first start needs both an address and a password', () => {
  const settings = readSettings({ FLOW_STUDIO_ADMIN_EMAIL: 'admin@example.com' });
  expect(() => readFirstStart(settings)).toThrow(/FLOW_STUDIO_ADMIN_PASSWORD must be set too/);
});

test('sign-in through OIDC needs its whole set, and keeps the issuer as written', () => {
  const part = { OIDC_ISSUER: 'https://login.example.com/', OIDC_CLIENT_ID: 'studio' };
  expect(() => readSettings(part)).toThrow(
    'The setting OIDC_CLIENT_SECRET must be set too for sign-in through OIDC.',
  );
  expect(readSettings({ ...part, OIDC_CLIENT_SECRET: 'secret' })).toMatchObject(part);
});

const ENV = '# Notes\nPORT=4000\n\nexport AUTH_SECRET="é and a space"';

test.each([
  ['plainly', Buffer.from(ENV)],
  ['by Notepad', Buffer.from(`\ufeff${ENV.replaceAll('\n', '\r\n')}\r\n`)],
  ['by PowerShell', Buffer.from(`\ufeff${ENV.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('a .env saved %s is read', (_how, bytes) => {
  const path = join(scratchFolder(), '.env');
  writeFileSync(path, bytes);
  expect(readEnvFile(path)).toEqual({ PORT: '4000', AUTH_SECRET: 'é and a space' });
});
