import { noteOf, sceneStartedBy, type Timeline } from './timeline';

/** Uses the schemas Clip.1 and Marker.2, which old and new readers both accept. */
export function toOtio({
  series,
  title,
  rate,
  length,
  clips,
  sound,
  width,
  height,
}: Timeline): string {
  const time = (value: number) => ({
    OTIO_SCHEMA: 'RationalTime.1',
    rate: rate.frames / rate.seconds,
    value,
  });
  const range = (frames: number) => ({
    OTIO_SCHEMA: 'TimeRange.1',
    start_time: time(0),
    duration: time(frames),
  });
  const item = (schema: string, name: string, frames?: number) => ({
    OTIO_SCHEMA: schema,
    name,
    metadata: {},
    source_range: frames ? range(frames) : null,
    effects: [],
    markers: [],
    enabled: true,
  });
  const clipOf = (name: string, path: string, used: number, available = used) => ({
    ...item('Clip.1', name, used),
    media_reference: {
      OTIO_SCHEMA: 'ExternalReference.1',
      name: path.split('/').at(-1),
      metadata: {},
      target_url: path,
      available_range: range(available),
    },
  });
  const markersOf = (name: string, comment: string) =>
    name || comment
      ? [
          {
            OTIO_SCHEMA: 'Marker.2',
            name,
            comment,
            metadata: {},
            color: 'BLUE',
            marked_range: range(1),
          },
        ]
      : [];

  const shots = clips.map((clip) => {
    const { id, action, dialogue, camera } = clip.shot;
    return {
      ...clipOf(clip.number, clip.still.path, clip.end - clip.start),
      metadata: {
        flow_studio: { shotId: id, scene: clip.scene.heading, action, dialogue, camera },
      },
      markers: markersOf(sceneStartedBy(clip) || clip.number, noteOf(clip)),
    };
  });
  const tracks: object[] = [{ ...item('Track.1', 'Storyboard'), kind: 'Video', children: shots }];
  if (sound) {
    const children = [clipOf('Audio', sound.path, Math.min(sound.length, length), sound.length)];
    tracks.push({ ...item('Track.1', 'Audio'), kind: 'Audio', children });
  }
  const timeline = {
    OTIO_SCHEMA: 'Timeline.1',
    name: title,
    metadata: { flow_studio: { series, width, height } },
    global_start_time: time(0),
    tracks: { ...item('Stack.1', 'tracks', length), children: tracks },
  };
  return `${JSON.stringify(timeline, null, 2)}\n`;
}
