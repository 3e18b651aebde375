import { open } from 'node:fs/promises';

const BOX_HEADER_BYTES = 8;
const ENABLED = 1;

/**
 * Clears the "enabled" flag of an MP4's last track, which a player then shows only when asked.
 * ffmpeg always sets it on the first track of each kind, whatever it is told.
 */
export async function switchOffLastTrack(path: string): Promise<void> {
  const file = await open(path, 'r+');
  try {
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
    let [start, end] = [0, (await file.stat()).size];
    for (const type of ['moov', 'trak', 'tkhd']) {
      const limit = end;
      // A size below the header's own marks a box that is huge or runs to the end: the media.
      for (let at = start, size = Infinity; at < limit && size >= BOX_HEADER_BYTES; at += size) {
        const header = await read(at, BOX_HEADER_BYTES);
        size = header.readUInt32BE();
        if (header.toString('latin1', 4) === type)
          [start, end] = [at + BOX_HEADER_BYTES, at + size];
      }
    }
    const versionAndFlags = await read(start, 4);
    versionAndFlags[3]! &= ~ENABLED;
    await file.write(versionAndFlags, 0, 4, start);
  } finally {
    await file.close();
  }
}
