import { once } from 'node:events';
import { createServer } from 'node:http';

/** A model hub that sends every file on to its CDN, which serves `bytes`. */
export async function startHubDouble(bytes: Buffer) {
  const hub = {
    url: '',
    env: { HF_ENDPOINT: '' },
    /** The path of each file that was asked for. */
    asked: [] as string[],
    /** Answers in the CDN's stead, if set. */
    answer: undefined as ((response) => unknown) | undefined,
    /** Sends half of each file, and the rest once the returned function is called. */
    holdAtHalf() {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      hub.answer = async (response) => {
        response.writeHead(200, { 'content-length': bytes.length });
        response.write(bytes.subarray(0, bytes.length / 2));
        await released;
        response.end(bytes.subarray(bytes.length / 2));
      };
      return () => {
        hub.answer = undefined;
        release();
      };
    },
    async stop() {
      server.closeAllConnections();
      if (server.listening) await once(server.close(), 'close');
    },
  };
  const server = createServer((request, response) => {
    if (request.url !== '/cdn') {
      hub.asked.push(request.url);
      response.writeHead(302, { location: '/cdn' }).end();
    } else if (hub.answer) hub.answer(response);
    else response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.url = hub.env.HF_ENDPOINT = `http://127.0.0.1:${server.address().port}`;
  return hub;
}
