import { randomBytes, randomUUID } from 'node:crypto';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { PROVIDERS } from '../doubles/providers';
import { startServer } from '../e2e/server';
import { megabytesOf, report } from './measure';

const JOBS = 16;
const REFERENCES = 5;

/** Noise does not compress, so this comes to 7 MB. */
function largePicture(channels: 3 | 4) {
  const side = Math.round(Math.sqrt(7e6 / channels));
  const raw = { width: side, height: side, channels };
  return sharp(randomBytes(side * side * channels), { raw })
    .png()
    .toBuffer();
}

const [openai, gemini, fal] = PROVIDERS;

test.each([
  { ...openai, channels: 3 },
  { ...gemini, channels: 3 },
  { ...fal, channels: 3 },
  // Each of these is also put on white.
  { ...gemini, channels: 4 },
])('large references for $provider, with $channels channels', async (way) => {
  const double = await way.start();
  const server = await startServer({ env: double.env });
  onTestFinished(() => Promise.all([server.stop(), double.stop()]));
  const agent = await server.admin.newWorkspace(10_000);
  const references = [];
  while (references.length < REFERENCES) {
    const { uploadId } = await agent.upload(await largePicture(way.channels));
    references.push((await agent.call('upload_image', { uploadId, fileName: 'noise.png' })).uri);
  }

  const release = double.holdReplies();
  const input = { prompt: 'A lighthouse', model: way.model, references, waitSeconds: 0 };
  const jobs = await Promise.all(
    Array.from({ length: JOBS }, () =>
      agent.call('generate_image', { ...input, requestId: randomUUID() }),
    ),
  );
  await expect.poll(() => double.received.length, { timeout: 600_000 }).toBe(JOBS);
  release();
  for (const { jobId } of jobs)
    expect((await agent.call('check_job', { job_id: jobId, waitSeconds: 50 })).charged).toBe(true);
  const peak = megabytesOf(server.pid, 'VmHWM');
  const what = `16 jobs of 35 MB, ${way.provider}${way.channels === 4 ? ', alpha' : ''}`;
  report(what, `${peak} MB at the peak, target 1000 MB`, peak < 1000);
});
