const RATE = 8000;

/** A WAV of a steady tone. */
export function tone(seconds = 0.1, hertz = 440): Buffer {
  const samples = Uint8Array.from(
    { length: seconds * RATE },
    (_, index) => 128 + 40 * Math.sin((2 * Math.PI * hertz * index) / RATE),
  );
  const header = Buffer.from(`RIFF....WAVEfmt ${'\0'.repeat(20)}data....`, 'latin1');
  header.writeUInt32LE(36 + samples.length, 4);
  // The chunk's size; PCM in one channel; samples and bytes a second; one byte of eight bits.
  [16, 0x10001, RATE, RATE, 0x80001].forEach((value, at) =>
    header.writeUInt32LE(value, 16 + 4 * at),
  );
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

/** MPEG-1 layer III, mono, at 32 kbit/s and 48 kHz: a frame has 96 bytes and lasts 24 ms. */
export function silentMp3(durationMs: number, mark = 0): Buffer {
  const frame = Buffer.alloc(96);
  frame.writeUInt32BE(0xfffb14c0);
  // In the room for other data, so that two sounds of one length differ.
  frame.writeUInt32BE(mark, 92);
  return Buffer.concat(Array(Math.max(8, Math.round(durationMs / 24))).fill(frame));
}

export function uploadTrack(client, seriesId: string, fileName = 'track.wav', bytes = tone()) {
  return client.call('upload_audio', {
    seriesId,
    fileName,
    contentBase64: bytes.toString('base64'),
  });
}
