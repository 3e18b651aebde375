import { beforeEach, expect, test } from 'vitest';
import { Playhead } from '@/lib/client/animatic/playhead';
import { formatClock, step } from '@/lib/client/animatic/stepping';

/** As much of an audio element as the playhead uses. Its time moves only when a test says so. */
class Track extends EventTarget {
  currentTime = 0;
  paused = true;
  error = null;
  playbackRate = 1;
  constructor(public duration: number) {
    super();
  }
  get ended() {
    return this.currentTime >= this.duration;
  }
  load() {
    Object.assign(this, { error: null, duration: NaN, currentTime: 0, paused: true });
  }
  async play() {
    this.paused = false;
  }
  pause() {
    this.paused = true;
  }
}

let clock, playhead;
function after(ms: number): number {
  clock += ms;
  playhead.tick();
  return playhead.timeMs;
}
function withTrack(seconds: number): Track {
  const track = new Track(seconds);
  playhead.attach(track);
  return track;
}

beforeEach(() => {
  clock = 0;
  playhead = new Playhead(0, () => clock);
  playhead.setDuration(10_000);
});

test('follows the clock at its speed, stops at the end, and starts again from there', () => {
  expect(after(500)).toBe(0);
  playhead.play();
  expect(after(500)).toBe(500);
  playhead.setSpeed(2);
  expect([after(500), after(60_000), playhead.isPlaying]).toEqual([1500, 10_000, false]);
  playhead.play();
  expect(playhead.timeMs).toBe(0);
});

test('keeps to the track, waits while it stalls, and goes on after its end', () => {
  const track = withTrack(4);
  playhead.play();
  track.currentTime = 1;
  expect([after(900), after(5000)]).toEqual([1000, 1000]);
  track.currentTime = 3.99;
  after(10);
  track.currentTime = 4;
  track.paused = true;
  track.dispatchEvent(new Event('pause'));
  expect([after(1010), playhead.isPlaying]).toEqual([5000, true]);
});

test('takes the track along when it seeks, and silences it past either end', () => {
  const track = withTrack(4);
  playhead.play();
  playhead.seek(6000);
  expect(track.paused).toBe(true);
  playhead.seek(3000);
  expect(track).toMatchObject({ paused: false, currentTime: 3 });
  track.currentTime = 2.9999;
  expect(after(0)).toBe(3000);
  playhead.setDuration(2000);
  after(0);
  expect([playhead.isPlaying, track.paused]).toEqual([false, true]);
});

test('plays without a track that has failed, and pauses with a headset', () => {
  const track = withTrack(NaN);
  playhead.play();
  track.pause();
  track.dispatchEvent(new Event('pause'));
  expect(playhead.isPlaying).toBe(false);
  playhead.play();
  track.error = new Error('Unknown format');
  expect(after(700)).toBe(700);
});

test('steps back to the start of a shot that is well under way, and else to the one before', () => {
  const shots = [0, 2000, 7000].map((startMs) => ({ startMs }));
  const stepped = (by) => (step(playhead, shots, by), playhead.timeMs);
  playhead.play();
  playhead.seek(5000);
  expect([-1, -1, -1, 1, 1, 1].map(stepped)).toEqual([2000, 0, 0, 2000, 7000, 7000]);
  expect([5900, 605_000, 3_665_000].map(formatClock)).toEqual(['0:05', '10:05', '1:01:05']);
});

test('waits for a track that is loading, and only then moves it', () => {
  playhead.seek(3000);
  const track = withTrack(NaN);
  playhead.play();
  expect([after(500), track.currentTime]).toEqual([3000, 0]);
  track.duration = 4;
  track.dispatchEvent(new Event('loadedmetadata'));
  expect(track.currentTime).toBe(3);
});

test('loads a track again that has failed on the way', () => {
  const track = withTrack(4);
  playhead.play();
  track.error = new Error('Connection lost');
  playhead.seek(2000);
  track.duration = 4;
  track.dispatchEvent(new Event('loadedmetadata'));
  expect(track).toMatchObject({ error: null, paused: false, currentTime: 2 });
});
