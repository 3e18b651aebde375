import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { picture, sha256 } from '../doubles/pictures';
import { onPostgres } from '../support/storage';
import { startServer } from './server';

/** The embedded database writes its log in files of this size. */
const LOG_FILE_BYTES = 16 * 2 ** 20;

let openai, server, agent, env, earlier;

/** The kernel then refuses the server's writes past that size, as a full disk does, to any user. */
const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);

const buy = (prompt, waitSeconds = 60) =>
  agent.call('generate_image', { prompt, requestId: `${prompt}-picture`, waitSeconds });

async function expectWhole(balance) {
  const served = await (await fetch(earlier.image.previewUrl)).arrayBuffer();
  expect(sha256(Buffer.from(served))).toBe(sha256(openai.bill[0].result));
  expect(await agent.call('get_balance')).toMatchObject(balance);
  expect((await server.admin.call('audit_ledger')).violations).toEqual([]);
}

// Only Linux can change the limits of a process that is running.
describe.runIf(process.platform === 'linux')('a full disk', () => {
  beforeEach(async () => {
    openai = await startOpenAiDouble();
    env = { ...openai.env, FLOW_STUDIO_RATE_LIMIT: '0' };
    server = await startServer({ env });
    agent = await server.admin.newWorkspace();
    earlier = await buy('earlier');
  });
  afterEach(async () => {
    await server.stop();
    await openai.stop();
  });

  test('charges nothing and buys nothing more, until there is room again', async () => {
    const large = Buffer.concat([await picture('large'), Buffer.alloc(LOG_FILE_BYTES)]);
    openai.draw = ({ prompt }) => (prompt === 'large' ? large : picture(prompt));
    limitFiles(LOG_FILE_BYTES);

    expect(await buy('large')).toMatchObject({
      status: 'ambiguous',
      charged: false,
      error: { message: expect.stringContaining('could not store it (EFBIG)') },
    });
    expect((await buy('next', 1)).status).toBe('queued');
    await expectWhole({ held: 6, spent: 3 });

    limitFiles('unlimited');
    expect((await buy('next')).status).toBe('succeeded');
    await expect.poll(async () => (await buy('large')).image?.sha256).toBe(sha256(large));
    expect(openai.received).toHaveLength(3);
    expect(readdirSync(join(server.storage.folder, 'images', agent.workspaceId))).toHaveLength(3);
    await expectWhole({ held: 0, spent: 9 });
  });

  // A database server has a disk of its own.
  if (onPostgres()) return;

  test('under the embedded database ends the studio with one sentence, and loses nothing', async () => {
    openai.hold();
    await buy('open', 0);
    await expect.poll(() => openai.received).toHaveLength(2);
    const flowId = await agent.newSeries({ name: 'Acknowledged' });

    limitFiles(0);
    await expect(agent.call('save_flow', { flowId, name: 'Lost' })).rejects.toThrow();
    const { code, output } = await server.ended;
    expect(code).toBe(1);
    expect(output.trim().split('\n').at(-1)).toMatch(
      /^The database in .+ had to stop \(.*File too large\): .+ free space, and start Flow Studio again\.$/,
    );

    server = await startServer({ env, storage: server.storage, port: server.port });
    expect((await agent.call('get_flow', { flowId })).name).toBe('Acknowledged');
    expect(await buy('open')).toMatchObject({ status: 'ambiguous', charged: false });
    expect(openai.received).toHaveLength(2);
    await expectWhole({ held: 3, spent: 3 });
  });
});
