import { wordingDigest } from '@/lib/series/wording-digest';
import { picture } from '../doubles/pictures';

/** Imports a file of one episode, and gives the calls that a test makes on that episode. */
export async function importEpisode(agent, file) {
  const { flowId, episodeIds } = await agent.call('import_file', file);
  const at = { seriesId: flowId, episodeId: episodeIds[0] };
  const inputFor = (text, more = {}) => ({
    ...file,
    text,
    flowId,
    episodeId: at.episodeId,
    ...more,
  });
  const read = () => agent.call('get_episode', at);
  return {
    flowId,
    at,
    read,
    inputFor,
    shots: async () => (await read()).scenes.flatMap(({ shots }) => shots),
    save: (patch) => agent.call('save_episode', { ...at, ...patch }),
    revise: (text, more = {}) => agent.call('import_file', inputFor(text, more)),
  };
}

export async function uploadFrame(agent, seriesId, label = 'frame') {
  const contentBase64 = (await picture(label)).toString('base64');
  return (await agent.call('upload_image', { fileName: 'frame.png', contentBase64, seriesId })).uri;
}

/** Leaves an episode that was just imported as 0e84d76 stored it: with a digest of each text. */
export async function storeDigestsOnly(db, { seriesId, episodeId, scenes }) {
  const digest = (id, text) => `${id}:${wordingDigest(text.trim().toLowerCase())}`;
  const draft = scenes.map(({ id, heading, shots }) =>
    [
      digest(id, heading),
      ...shots.map((shot) => digest(shot.id, `${shot.action}\n${shot.dialogue}`)),
    ].join(' '),
  );
  const where = { flowId: seriesId, id: episodeId };
  const { document } = await db.episode.findFirstOrThrow({ where });
  await db.episode.updateMany({ where, data: { document: { ...document, draft } } });
}
