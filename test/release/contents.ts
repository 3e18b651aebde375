import { sha256 } from '../doubles/pictures';

/** What an import gives anew, or what a reader makes up each time. */
const OF_THIS_COPY = ['flowId', 'seriesId', 'version', 'previewUrl', 'jobId'];

/** All that a series holds, with each uri as the checksum of its stored bytes. */
export async function contentsOf({ db, studio, admin }, flowId: string, client = admin) {
  const flow = await client.call('get_flow', { flowId });
  const query = { seriesId: flowId, show: 'all', details: true };
  const { candidates } = await client.call('list_candidates', query);
  // Those of one moment are listed by their ids, which an import gives anew.
  const placeOf = ({ subject: { id, outfit, view }, number }) => [id, outfit, view, number].join();
  candidates.sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
  const episodes = [];
  for (const { episodeId } of flow.episodes)
    episodes.push(await client.call('get_episode', { seriesId: flowId, episodeId }));
  let text = JSON.stringify({ flow, candidates, episodes }, (key, value) =>
    OF_THIS_COPY.includes(key) ? undefined : value,
  );
  const { workspaceId } = await db.flow.findUniqueOrThrow({ where: { id: flowId } });
  for (const uri of new Set(text.match(/asset:\/\/\w+/g))) {
    const id = uri.slice('asset://'.length);
    text = text.replaceAll(uri, sha256(await studio.fileStore.get({ workspaceId, id })));
  }
  return JSON.parse(text);
}

/** What a backup holds beside that: history, jobs and money. */
export async function recordsOf(client, flowId: string) {
  const [{ episodeId }] = (await client.call('get_flow', { flowId })).episodes;
  const { jobs } = await client.call('list_jobs');
  const { available, spent, budgets } = await client.call('get_balance');
  return {
    firstFlow: await client.call('get_flow', { flowId, version: 1 }),
    firstEpisode: await client.call('get_episode', { seriesId: flowId, episodeId, version: 1 }),
    jobs: jobs.map(({ jobId, status, priceCredits, references }) => ({
      jobId,
      status,
      priceCredits,
      references,
    })),
    balance: { available, spent, budgets },
  };
}
