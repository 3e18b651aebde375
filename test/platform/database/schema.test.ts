import { expect, test } from 'vitest';
import { missingSql, SCHEMA } from '@/prisma/drift.js';

test('the migrations arrive at the Prisma schema; `npm run migration` writes what is missing', async () => {
  expect(await missingSql(SCHEMA)).toBe('');
});

test('a field without a migration is noticed', async () => {
  expect(
    await missingSql(SCHEMA.replace('model User {', 'model User {\n  nickname String?')),
  ).toMatch(/ADD COLUMN\s+"nickname"/);
});
