// A provider in OpenAI's format, in a process of its own so that it takes no time from the caller.
import { createServer } from 'node:http';
import sharp from 'sharp';

const ANSWER_AFTER_MS = 500;
const SIDE = 1024;

/** Gradients under grain, which decode like a drawing and come to 1.4 MB. */
function pixels() {
  const raw = Buffer.alloc(SIDE * SIDE * 3);
  let seed = 1;
  for (let at = 0; at < raw.length; at++) {
    seed = (seed * 48271) % 2147483647;
    const [x, y] = [Math.floor(at / 3) % SIDE, Math.floor(at / 3 / SIDE)];
    raw[at] = 40 + [x, y, (x + y) / 2][at % 3] / 6 + (seed % 6);
  }
  return raw;
}

const png = await sharp(pixels(), { raw: { width: SIDE, height: SIDE, channels: 3 } })
  .png({ adaptiveFiltering: true })
  .toBuffer();
const body = Buffer.from(
  JSON.stringify({ created: 0, data: [{ b64_json: png.toString('base64') }] }),
);
const headers = { 'content-type': 'application/json', 'content-length': body.length };

const server = createServer((request, response) => {
  request.resume().on('end', () => {
    setTimeout(() => response.writeHead(200, headers).end(body), ANSWER_AFTER_MS);
  });
});
server.listen({ port: 0, host: '127.0.0.1', backlog: 1024 }, () =>
  process.send({ url: `http://127.0.0.1:${server.address().port}/v1`, pngBytes: png.length }),
);
process.on('disconnect', () => process.exit());
