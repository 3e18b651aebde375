/** The part of an audio element that the playhead drives. */
export type Track = Pick<
  HTMLAudioElement,
  | 'currentTime'
  | 'duration'
  | 'paused'
  | 'ended'
  | 'error'
  | 'playbackRate'
  | 'load'
  | 'play'
  | 'pause'
  | 'addEventListener'
>;

/** A track reports a time just short of the one that it was set to. */
const ROUNDING_MS = 50;

/**
 * The current time of an animatic. While the audio plays, the time is the audio's, so that frames
 * wait whenever the sound does. Without a track, or after its end, it follows the clock.
 */
export class Playhead {
  timeMs: number;
  isPlaying = false;
  speed = 1;
  #durationMs = Infinity;
  #track: Track | undefined;
  /** Until its length is known a track is not moved, since a seek past an MP3's end breaks it. */
  #isLoaded = false;
  #hasWorked = false;
  #tickedAt = 0;
  readonly #listeners = new Set<() => void>();

  constructor(
    startMs = 0,
    private readonly now = () => performance.now(),
  ) {
    this.timeMs = startMs;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Returns the function that detaches the track. */
  readonly attach = (track: Track | null): (() => void) | undefined => {
    if (!track) return undefined;
    const listening = new AbortController();
    const on = (type: string, listener: () => void): void =>
      track.addEventListener(type, listener, { signal: listening.signal });
    on('loadedmetadata', () => {
      this.#isLoaded = this.#hasWorked = true;
      this.#moved();
    });
    // A hidden tab draws nothing, and must still stop at the end.
    on('timeupdate', () => this.tick());
    // A headset's button can also play and pause the track.
    on('play', () => !track.paused && !this.isPlaying && this.play());
    on('pause', () => track.paused && !track.ended && this.#isHeard(track) && this.pause());
    this.#track = track;
    this.#isLoaded = this.#hasWorked = !Number.isNaN(track.duration);
    this.#moved();
    return () => {
      listening.abort();
      track.pause();
      this.#track = undefined;
    };
  };

  setDuration(durationMs: number): void {
    this.#durationMs = durationMs;
    if (this.timeMs > durationMs) this.seek(durationMs);
  }

  play(): void {
    if (this.timeMs >= this.#durationMs) this.timeMs = 0;
    this.isPlaying = true;
    this.#revive();
    this.#moved();
  }

  pause(): void {
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.#moved();
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  seek(timeMs: number): void {
    this.timeMs = Math.min(Math.max(timeMs, 0), this.#durationMs);
    this.#revive();
    this.#moved();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.#moved();
  }

  /** Call it for each frame that the screen draws. */
  tick(): void {
    if (!this.isPlaying) return;
    const [track, now] = [this.#track, this.now()];
    if (track && !track.paused && !track.ended && !track.error) {
      const heardMs = this.#isLoaded ? track.currentTime * 1000 : this.timeMs;
      if (heardMs > this.timeMs || heardMs < this.timeMs - ROUNDING_MS) this.timeMs = heardMs;
    } else this.timeMs += (now - this.#tickedAt) * this.speed;
    this.#tickedAt = now;
    if (this.timeMs < this.#durationMs) return this.#tell();
    this.timeMs = this.#durationMs;
    this.pause();
  }

  /** Reloads a track that failed, as happens on a lost connection or on some seeks near its end. */
  #revive(): void {
    if (!this.#track?.error || !this.#hasWorked) return;
    this.#isLoaded = false;
    this.#track.load();
  }

  /** A track's length is NaN until it has loaded. */
  #isHeard({ duration, error }: Track): boolean {
    return !error && !(this.timeMs >= duration * 1000 - ROUNDING_MS);
  }

  #moved(): void {
    this.#tickedAt = this.now();
    const track = this.#track;
    if (track && this.#isHeard(track)) {
      track.playbackRate = this.speed;
      // Seeking to the current time would still cause an audible glitch.
      if (this.#isLoaded && Math.abs(track.currentTime * 1000 - this.timeMs) > 1)
        track.currentTime = this.timeMs / 1000;
      // A track that will not play stays paused, and the clock takes over.
      if (this.isPlaying) track.play().catch(() => {});
      else track.pause();
    } else track?.pause();
    this.#tell();
  }

  #tell(): void {
    this.#listeners.forEach((listener) => listener());
  }
}
