import { createReadStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import type { Cue } from '@/lib/rules/episodes/cues';
import { AppError } from '@/lib/rules/errors';
import type { Asset } from '@/prisma/client/client';
import { readOrWarn, warnOfDamage, warnOfLetters, type Draft, type Run } from '../draft';
import { frameWarnings, labelled, pixelSizeOf, type Board } from '../episodes/board';
import { leadOf, subtitlesOf, toSrt } from '../episodes/subtitles';
import { cutOf, exactRate } from '../timelines/cut';
import { Typesetter } from '../typesetter';
import { FfmpegError, requireFfmpeg, runFfmpeg } from './ffmpeg';
import { streamStills, type Film } from './stills';
import { switchOffLastTrack } from './switch-off-track';

const SHORT_SIDE = 720;
const MAX_HOURS = 3;
/** Generous for stills, with their sound. */
const BYTES_PER_SECOND = 100_000;
/** A slow machine gets this long, and three times the running time. */
const BASE_TIMEOUT_MS = 5 * 60_000;
const FILES = { audio: 'track', subtitles: 'subtitles.srt', video: 'video.mp4' };
/** Leaves ffmpeg no way to take an upload for a playlist, and to open what that names. */
const AUDIO_INPUT = `-format_whitelist mp3,wav,mov,aac,ogg,flac -protocol_whitelist file -i ${FILES.audio}`;

interface VideoOptions {
  frameRate: number;
  burnSubtitles: boolean;
}

const secondsOf = ({ clips, rate }: Pick<Film, 'clips' | 'rate'>): number =>
  (clips.at(-1)!.end * rate.seconds) / rate.frames;

export async function draftVideo(
  board: Board,
  { frameRate, burnSubtitles }: VideoOptions,
): Promise<Draft> {
  const rate = exactRate(frameRate);
  const clips = cutOf(board.episode, rate);
  const seconds = secondsOf({ clips, rate });
  if (seconds > MAX_HOURS * 3600)
    throw new AppError(
      'too_large',
      `A video can last ${MAX_HOURS} hours, and this episode is longer.`,
      {
        next: 'Export otio or fcpxml, or split the episode.',
      },
    );
  await requireFfmpeg();
  return {
    ...labelled([board], ' - animatic.mp4', { frameRate, burnSubtitles }),
    warnings: frameWarnings([board]),
    mimeType: 'video/mp4',
    pictures: [...board.frames.values()],
    // The video is there twice, while it is copied from the scratch folder to the store.
    bytes: 2 * seconds * BYTES_PER_SECOND + (board.audio?.bytes ?? 0),
    slow: true,
    async write(out, run) {
      const cues = subtitlesOf(board);
      const type = new Typesetter();
      const burned = burnSubtitles && (await canDraw(type, cues, run)) ? cues : [];
      const film = { board, rate, clips, burned, type, size: pixelSizeOf(board, SHORT_SIDE) };
      // An MP4's index is written last and moved to the front, so it cannot go straight to `out`.
      await mkdir(run.scratch, { recursive: true, mode: 0o700 });
      await encode(film, cues, run.scratch, run);
      await pipeline(createReadStream(join(run.scratch, FILES.video)), out);
    },
  };
}

/** A player has fonts for more scripts than the studio, so its subtitles are better than boxes. */
async function canDraw(type: Typesetter, cues: Cue[], run: Run): Promise<boolean> {
  for (const cue of cues) {
    type.wrap(leadOf(cue) + cue.text, { size: 1, colour: '' }, Infinity);
    await setImmediate(undefined, { signal: run.signal });
  }
  if (type.missing.size === 0) return true;
  run.warnings.add(
    `The subtitles are a track for the player to show, and not drawn into the picture, because the studio's fonts lack these characters: ${type.namedMissing()}`,
  );
  type.missing.clear();
  return false;
}

/** False for a track that is damaged, which the warnings then name. */
async function placeAudio(audio: Asset, folder: string, run: Run): Promise<boolean> {
  const bytes = await readOrWarn(run, audio, 'the audio track');
  if (!bytes) return false;
  await writeFile(join(folder, FILES.audio), bytes);
  const args = `${AUDIO_INPUT} -map 0:a:0 -t 1 -abort_on empty_output -f null -`.split(' ');
  try {
    await runFfmpeg({ args, folder, signal: run.signal, timeoutMs: BASE_TIMEOUT_MS });
    return true;
  } catch (error) {
    if (!(error instanceof FfmpegError)) throw error;
    warnOfDamage(run, audio, 'the audio track');
    return false;
  }
}

async function encode(film: Film, cues: Cue[], folder: string, run: Run): Promise<void> {
  const { board, rate, clips, burned, type } = film;
  const [length, seconds] = [clips.at(-1)!.end, secondsOf(film)];
  const hasAudio = board.audio && (await placeAudio(board.audio, folder, run));
  await writeFile(join(folder, FILES.subtitles), toSrt(cues));
  const fps = `${rate.frames}/${rate.seconds}`;
  const args = [
    '-f ivf -i pipe:0',
    hasAudio && AUDIO_INPUT,
    cues.length > 0 && `-f srt -i ${FILES.subtitles}`,
    '-map 0:v -map_metadata -1 -map_chapters -1',
    `-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,fps=${fps},trim=end_frame=${length} -r ${fps}`,
    '-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv',
    // One core is left to the studio.
    `-c:v libx264 -preset superfast -crf 20 -threads ${Math.max(1, availableParallelism() - 1)}`,
    hasAudio &&
      `-map 1:a:0 -af apad,atrim=duration=${seconds.toFixed(6)} -c:a aac -b:a 160k -ac 2 -ar 48000`,
    cues.length > 0 && `-map ${hasAudio ? 2 : 1}:s -c:s mov_text`,
    `-movflags +faststart ${FILES.video}`,
  ].flatMap((part) => (part ? part.split(' ') : []));
  await runFfmpeg({
    args,
    folder,
    signal: run.signal,
    timeoutMs: BASE_TIMEOUT_MS + 3000 * seconds,
    input: streamStills(film, run),
    onFrame: (frame) => run.report(frame / length),
  });
  // Otherwise a player would show each subtitle twice.
  if (burned.length > 0) await switchOffLastTrack(join(folder, FILES.video));
  warnOfLetters(run, type);
}
