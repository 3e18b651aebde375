import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { attemptOriginOf, takeAttempt } from '@/lib/accounts/sign-in-throttle';
import { sha256 } from '@/lib/platform/ids';
import { ADMIN } from '../support/api';
import { startStudio } from '../support/studio';

const [HOME, STRANGER] = ['198.51.100.1', '203.0.113.1'];

let app;

beforeAll(async () => {
  app = await startStudio();
});
afterAll(() => app.stop());
beforeEach(() => app.db.signInThrottle.deleteMany());

const from = (address, cookie = '') => new Headers({ 'x-forwarded-for': address, cookie });
const signIn = (headers, email = ADMIN.email) =>
  app.host.auth.signIn(email, ADMIN.password, headers);
const outcomeOf = async (headers) => (await signIn(headers)).outcome;

async function cookieOf(email) {
  const { name, value } = (await signIn(from(HOME), email)).knownBrowser;
  return `other=1; ${name}=${value}`;
}

/** How many of these guesses, made all at once, get as far as the password. */
async function guesses(senders) {
  const sources = await Promise.all(
    senders.map((headers) =>
      takeAttempt(
        app.db,
        sha256(ADMIN.email),
        attemptOriginOf(app.studio.secret, ADMIN.email, headers),
      ),
    ),
  );
  return sources.filter((source) => source !== null).length;
}

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

test('a stranger who guesses once in each pause keeps only themselves waiting', async () => {
  expect(await guesses(times(7, () => from(STRANGER)))).toBe(5);
  for (let pause = 0; pause < 30; pause++) {
    await app.db.signInThrottle.updateMany({
      data: { lastAttemptAt: new Date(Date.now() - 901_000) },
    });
    expect(await guesses(times(2, () => from(STRANGER)))).toBe(1);
  }
  expect(await outcomeOf(from(HOME))).toBe('signed_in');
  expect(await outcomeOf(from(STRANGER))).toBe('throttled');
});

test('any number of addresses get 20 guesses, and a known browser still gets in', async () => {
  const cookie = await cookieOf(' Admin@Example.com');
  const addresses = times(40, (n) => `203.0.113.${n}`);
  const first = await guesses(addresses.map((address) => from(address)));
  const rest = await guesses(addresses.flatMap((address) => times(5, () => from(address))));
  expect(first + rest).toBe(20);
  expect(await outcomeOf(from(HOME))).toBe('throttled');
  expect(await outcomeOf(from(STRANGER, cookie))).toBe('signed_in');
});

test("a forged cookie or another account's is worth nothing, and a stolen one five guesses", async () => {
  const { workspaceId } = await app.admin.newWorkspace(0);
  const others = await cookieOf((await app.addMember(workspaceId, 'viewer')).email);
  const own = await cookieOf(ADMIN.email);
  const forged = own.replace(/[^=]+$/, others.split('=').at(-1));
  await guesses(times(5, () => from(STRANGER)));
  expect(await guesses([from(STRANGER, others), from(STRANGER, forged)])).toBe(0);
  expect(await guesses(times(7, () => from(STRANGER, own)))).toBe(5);
  expect(await outcomeOf(from(HOME, own))).toBe('signed_in');
});

test.each([
  ['2001:db8:0:7::1', '2001:0DB8:0:7:a:b:c:d', 5],
  ['2001:db8::1', '2001:db8:0:0:1::', 5],
  ['2001:db8:0:7::1', '2001:db8:0:8::1', 10],
  ['::ffff:203.0.113.1', '203.0.113.1', 5],
])('%s and %s together get %i guesses', async (one, other, count) => {
  expect(await guesses(times(12, (n) => from(n % 2 ? one : other)))).toBe(count);
});
