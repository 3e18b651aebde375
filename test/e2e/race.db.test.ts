import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startOpenAiDouble } from '../doubles/openai';
import { apiClient } from '../support/api';
import { connectMcp } from '../support/mcp';
import { onPostgres } from '../support/storage';
import { startServer } from './server';

const TEN_PICTURES = 30;
let openai, servers;

/** Two processes on PostgreSQL. The embedded database allows only one. */
beforeAll(async () => {
  openai = await startOpenAiDouble();
  servers = [await startServer({ env: openai.env })];
  if (onPostgres())
    servers.push(await startServer({ env: openai.env, storage: servers[0].storage }));
});
afterAll(async () => {
  await servers[1]?.kill();
  await servers[0].stop();
  await openai.stop();
});

test.each(['wallet', 'workspace', 'member', 'key', 'series'])(
  "200 callers through both doors race for ten pictures' worth of %s, and ten reach the provider",
  async (limit) => {
    openai.reset();
    const { admin } = servers[0];
    const agent = await admin.newWorkspace(limit === 'wallet' ? TEN_PICTURES : 1000);
    const { workspaceId, keyId } = agent;
    const seriesId = await agent.newSeries();
    const [{ userId }] = (await admin.call('list_members', { workspaceId })).members;
    const target = {
      workspace: {},
      member: { userId },
      key: { keyId },
      series: { flowId: seriesId },
    }[limit];
    if (target)
      await admin.call('set_budget', {
        ...target,
        workspaceId,
        period: 'total',
        limitCredits: TEN_PICTURES,
      });

    const doors = [];
    for (const { url } of servers) {
      const mcp = await connectMcp('modern', url, agent.key);
      doors.push(apiClient(url, agent.key).attempt, async (name, input) =>
        JSON.parse((await mcp.callTool(name, input)).content[0].text),
      );
    }
    const answers = await Promise.all(
      Array.from({ length: 200 }, (_, n) =>
        doors[n % doors.length]('generate_image', {
          prompt: `Caller ${n}`,
          seriesId,
          requestId: randomUUID(),
          waitSeconds: 0,
        }),
      ),
    );

    const refused = answers.flatMap(({ error }) =>
      error ? `${error.code} ${error.budget?.kind ?? 'wallet'}` : [],
    );
    expect(refused).toEqual(
      Array(190).fill(`${target ? 'budget_exceeded' : 'insufficient_credits'} ${limit}`),
    );
    await expect.poll(agent.wallet).toMatchObject({ held: 0, spent: TEN_PICTURES });
    expect(openai.received).toHaveLength(10);
    expect((await admin.call('audit_ledger')).violations).toEqual([]);
  },
);
