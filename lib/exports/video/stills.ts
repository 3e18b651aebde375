import sharp, { type Sharp } from 'sharp';
import type { Cue } from '@/lib/rules/episodes/cues';
import type { Board, Size } from '../content';
import { drawCard, drawSubtitle } from '../text/title-cards';
import type { Typesetter } from '../text/typesetter';
import { frameAt, type Clip, type Rate } from '../timelines/timeline';
import { readOrWarn, warnOfDamage, type WriteContext } from '../write/write-context';

export interface Video {
  board: Board;
  size: Size;
  rate: Rate;
  clips: Clip[];
  /** The subtitles to draw into the picture. */
  burned: Cue[];
  type: Typesetter;
}

/**
 * The stills as IVF, the simplest container that gives each picture its own time. So each still is
 * sent once with the number of its first frame, and none waits on disk.
 */
export async function* streamStills(video: Video, context: WriteContext): AsyncGenerator<Buffer> {
  const { size, rate, clips, type } = video;
  const cuesByShot = new Map(clips.map(({ shot }) => [shot.id, [] as Cue[]]));
  for (const cue of video.burned) cuesByShot.get(cue.shotId)!.push(cue);
  yield fileHeader(video);
  let jpeg: Buffer = Buffer.alloc(0);
  for (const clip of clips) {
    const pixels = await pixelsOf(video, clip, context);
    const cues = cuesByShot.get(clip.shot.id)!;
    // Of cues that start on one frame, the last shows.
    const starts = new Map<number, Cue | undefined>([[clip.start, undefined]]);
    for (const cue of cues) {
      const offset = frameAt(cue.startMs, rate) - frameAt(clip.startMs, rate);
      starts.set(Math.min(clip.start + offset, clip.end - 1), cue);
    }
    for (const [frame, cue] of starts) {
      jpeg = await sharp(pixels, { raw: { ...size, channels: 3 } })
        .composite(cue ? [drawSubtitle(type, cue, size)] : [])
        .jpeg({ quality: 95, optimiseCoding: false })
        .toBuffer();
      yield packet(jpeg, frame);
    }
  }
  // A still lasts until the next one.
  yield packet(jpeg, clips.at(-1)!.end);
}

async function pixelsOf(
  { board, size, type }: Video,
  clip: Clip,
  context: WriteContext,
): Promise<Buffer> {
  const raw = (picture: Sharp): Promise<Buffer> => picture.toColourspace('srgb').raw().toBuffer();
  const [frame, label] = [board.frames[clip.shot.frameUri], `shot ${clip.number}`];
  const bytes = frame && (await readOrWarn(context, frame, label));
  const pixels =
    bytes &&
    (await raw(
      sharp(bytes, { failOn: 'error' })
        .autoOrient()
        .flatten({ background: 'white' })
        .resize({ ...size, fit: 'contain', background: 'black' }),
    ).catch(() => warnOfDamage(context, frame, label)));
  return pixels ?? raw(drawCard(type, clip, size));
}

function fileHeader({ size, rate, clips }: Video): Buffer {
  const header = Buffer.alloc(32);
  header.write('DKIF');
  header.writeUInt16LE(header.length, 6);
  header.write('MJPG', 8);
  header.writeUInt16LE(size.width, 12);
  header.writeUInt16LE(size.height, 14);
  header.writeUInt32LE(rate.frames, 16);
  header.writeUInt32LE(rate.seconds, 20);
  header.writeUInt32LE(clips.at(-1)!.end, 24);
  return header;
}

function packet(jpeg: Buffer, frame: number): Buffer {
  const header = Buffer.alloc(12);
  header.writeUInt32LE(jpeg.length);
  header.writeUInt32LE(frame, 4);
  return Buffer.concat([header, jpeg]);
}
