import { describe, expect, test } from 'vitest';
import { destinationOf } from '@/components/team/agents/destination';
import { fetchPublic, MAX_DOCUMENT_BYTES } from '@/lib/oauth/fetch-public';
import { isOwnResource, resourceMetadata } from '@/lib/oauth/protected-resource';
import { isPublicAddress } from '@/lib/platform/public-address';
import { startDocumentHost } from '../doubles/document-host';

const words = (text) => text.trim().split(/\s+/);

test('an address is public only outside every special range, in any spelling', () => {
  const special = words(`
    0.0.0.0 10.0.0.1 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 127.9.9.9 169.254.0.1
    172.16.0.0 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 203.0.113.5 224.0.0.1 255.255.255.255
    :: ::1 0:0:0:0:0:0:0:1 ::ffff:127.0.0.1 ::ffff:7f00:1 ::FFFF:a00:1 ::127.0.0.1 64:ff9b::a00:1
    fc00::1 fd12::1 fe80::1 fe80::1%eth0 ff02::1 2001::1 2001:db8::1 2002:a00:1:: localhost 0x7f.1`);
  const ordinary = words(`
    9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255
    2001:200::1 2600::1 2a00::1`);
  expect(special.filter(isPublicAddress)).toEqual([]);
  expect(ordinary.filter(isPublicAddress)).toEqual(ordinary);
});

describe('fetching a document that a stranger names', () => {
  test.each(['localhost', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
    'opens no connection to %s',
    async (name) => {
      const site = await startDocumentHost();
      const address = site.put('/client.json', {}).replace('localhost', name);
      await expect(fetchPublic(address)).rejects.toThrow('is not a public address');
      expect(site.seen.connections).toBe(0);
    },
  );

  test('reads a public one, over HTTPS only, up to its limit and with no redirect', async () => {
    const site = await startDocumentHost();
    site.passForPublic();
    const address = site.put('/client.json', { client_name: 'Claude' });
    expect(await (await fetchPublic(address)).json()).toEqual({ client_name: 'Claude' });
    await expect(fetchPublic(address.replace('https', 'http'))).rejects.toThrow('Only https');
    const moved = site.put('/moved', (reply) => reply.writeHead(302, { location: address }).end());
    await expect(fetchPublic(moved)).rejects.toThrow('HTTP 302');
    const endless = site.put('/endless', (reply) =>
      reply.write(' '.repeat(MAX_DOCUMENT_BYTES + 1)),
    );
    await expect(fetchPublic(endless)).rejects.toThrow('over 32 KB');
    expect(site.seen.paths).toEqual(['/client.json', '/moved', '/endless']);
  });
});

test('a resource is the door or the studio, and this machine has two names', () => {
  const own = words(
    'https://studio.test/api/mcp HTTPS://Studio.test:443/api/mcp/ https://studio.test',
  );
  const foreign = words(`
    http://studio.test/api/mcp https://studio.test:8443/api/mcp https://studio.test/api/v1 nonsense
    https://studio.test.other.test/api/mcp https://studio.test@other.test/api/mcp https://localhost/api/mcp`);
  const accepted = [...own, ...foreign].filter((one) => isOwnResource('https://studio.test', one));
  expect(accepted).toEqual(own);

  const local = 'http://127.0.0.1:3000';
  expect(isOwnResource(local, 'http://localhost:3000/api/mcp')).toBe(true);
  expect(isOwnResource(local, 'http://localhost:3001/api/mcp')).toBe(false);
  expect(resourceMetadata(local, 'localhost:3000').resource).toBe('http://localhost:3000/api/mcp');
  expect(resourceMetadata(local, 'other.test').resource).toBe(`${local}/api/mcp`);
});

test.each([
  ['https://claude.ai/api/mcp/auth_callback', 'claude.ai', false],
  ['https://claude.ai@other.test/claude.ai', 'other.test', false],
  ['https://clаude.ai/', 'xn--clude-5ve.ai', false],
  ['http://localhost:8787/callback', 'localhost:8787', true],
  ['other://claude.ai/callback', 'other://claude.ai', true],
  ['com.example.app:/callback', 'com.example.app:', true],
])('the callback %s is shown as %s', (uri, host, isLocal) => {
  expect(destinationOf(uri)).toEqual({ host, isLocal });
});
