import { noteOf, sceneStartedBy, type Timeline } from './timeline';

type Attributes = Record<string, string | number>;

/** XML 1.0 has no way to write these, not even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escaped = (text: string | number): string =>
  String(text)
    .replace(FORBIDDEN, ' ')
    .replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** An XML element as lines, so that each parent can indent them. */
function element(name: string, attributes: Attributes, children: string[] = []): string[] {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  const start = `<${name}${pairs.join('')}`;
  if (children.length === 0) return [`${start}/>`];
  return [`${start}>`, ...children.map((row) => `  ${row}`), `</${name}>`];
}

function asset(id: string, path: string, attributes: Attributes): string[] {
  const name = path.replace(/^.*\/|\.\w+$/g, '');
  return element(
    'asset',
    { id, name, start: '0s', ...attributes },
    element('media-rep', { kind: 'original-media', src: `./${path}` }),
  );
}

/** Version 1.9, of Final Cut Pro 10.4.9. Every time is a whole number of frames. */
export function toFcpxml({
  series,
  title,
  rate,
  length,
  clips,
  sound,
  width,
  height,
}: Timeline): string {
  const time = (frames: number): string =>
    frames ? `${frames * rate.seconds}/${rate.frames}s` : '0s';
  const sizes = new Map(clips.map(({ still }) => [`still${still.width}x${still.height}`, still]));
  const resources = [
    element('format', { id: 'sequence', frameDuration: time(1), width, height }),
    ...[...sizes].map(([id, still]) =>
      element('format', {
        id,
        name: 'FFVideoFormatRateUndefined',
        width: still.width,
        height: still.height,
      }),
    ),
    // A still has no length of its own, and lasts for as long as it is cut.
    ...clips.map(({ still }, index) =>
      asset(`shot${index + 1}`, still.path, {
        duration: '0s',
        hasVideo: 1,
        videoSources: 1,
        format: `still${still.width}x${still.height}`,
      }),
    ),
    sound
      ? asset('audio', sound.path, {
          duration: time(sound.length),
          hasAudio: 1,
          audioSources: 1,
        })
      : [],
  ];
  const audio = sound
    ? element('asset-clip', {
        ref: 'audio',
        lane: -1,
        name: 'Audio',
        offset: '0s',
        duration: time(Math.min(sound.length, length)),
        audioRole: 'dialogue',
      })
    : [];
  const spine = clips.flatMap((clip, index) => {
    const [note, heading] = [noteOf(clip), sceneStartedBy(clip)];
    return element(
      'video',
      {
        ref: `shot${index + 1}`,
        name: clip.number,
        offset: time(clip.start),
        start: '0s',
        duration: time(clip.end - clip.start),
      },
      [
        ...(note ? [`<note>${escaped(note)}</note>`] : []),
        ...(index === 0 ? audio : []),
        ...(heading ? element('marker', { start: '0s', duration: time(1), value: heading }) : []),
      ],
    );
  });
  const sequence = element(
    'sequence',
    {
      format: 'sequence',
      duration: time(length),
      tcStart: '0s',
      tcFormat: 'NDF',
      audioLayout: 'stereo',
      audioRate: '48k',
    },
    element('spine', {}, spine),
  );
  const event = element('event', { name: series }, element('project', { name: title }, sequence));
  const root = element('fcpxml', { version: '1.9' }, [
    ...element('resources', {}, resources.flat()),
    ...element('library', {}, event),
  ]);
  return ['<?xml version="1.0" encoding="UTF-8"?>', '<!DOCTYPE fcpxml>', ...root, ''].join('\n');
}
