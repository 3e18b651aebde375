import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { fromBuffer } from 'yauzl';

/** Each file's bytes, by its path. */
export async function unzip(bytes) {
  const zip = await promisify(fromBuffer)(bytes);
  const entries = [];
  await new Promise((resolve) =>
    zip.on('entry', (entry) => entries.push(entry)).on('end', resolve),
  );
  const open = promisify(zip.openReadStream.bind(zip));
  return Object.fromEntries(
    await Promise.all(
      entries.map(async (entry) => [entry.fileName, await buffer(await open(entry))]),
    ),
  );
}
