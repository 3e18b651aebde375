import { QueryObserver } from '@tanstack/react-query';
import { expect, it } from 'vitest';
import { cacheFlow, createQueryClient, keyOf, refresh } from '@/lib/client/query-client';
import { flowWith } from './fixtures';

it('keeps a saved series when an older read arrives late', async () => {
  const client = createQueryClient();
  const queryKey = keyOf('get_flow', { flowId: 'flow_a' });
  cacheFlow(client, flowWith({ version: 3 }));
  await client.fetchQuery({ queryKey, queryFn: () => flowWith({ version: 2 }) });
  expect(client.getQueryData(queryKey)).toMatchObject({ version: 3 });
});

it('reads again when a change is announced during the first read', async () => {
  const client = createQueryClient();
  const queryKey = keyOf('get_balance');
  let available = 10;
  const observer = new QueryObserver(client, { queryKey, queryFn: async () => ({ available }) });
  const unsubscribe = observer.subscribe(() => {});
  available = 9;
  await refresh(client, queryKey);
  expect(client.getQueryData(queryKey)).toEqual({ available: 9 });
  unsubscribe();
});
