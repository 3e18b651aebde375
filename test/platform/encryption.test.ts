import { expect, test } from 'vitest';
import { decrypt, encrypt } from '@/lib/platform/encryption';

test('a text opens only unchanged, with its secret and for its purpose', () => {
  const encrypted = encrypt('secret', 'purpose', 'text');
  expect(decrypt('secret', 'purpose', encrypted)).toBe('text');
  expect(decrypt('other', 'purpose', encrypted)).toBeNull();
  expect(decrypt('secret', 'other', encrypted)).toBeNull();
  expect(decrypt('secret', 'purpose', encrypted.slice(0, -2))).toBeNull();
  expect(decrypt('secret', 'purpose', '')).toBeNull();
  expect(encrypt('secret', 'purpose', 'text')).not.toBe(encrypted);
});
