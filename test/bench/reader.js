// Reads one small series again and again, in a thread, so that the benchmark's own work delays no read.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { url, key, flowId, pid } = workerData;

/** The processor time of the server's event loop, where Linux tells it. */
function serverMs() {
  if (process.platform !== 'linux') return NaN;
  return parseInt(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8')) / 1e6;
}

async function read() {
  const [startedAt, busyBefore] = [performance.now(), serverMs()];
  const response = await fetch(`${url}/api/v1/get_flow`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ flowId }),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return [performance.now() - startedAt, serverMs() - busyBefore];
}

for (let n = 0; n < 50; n++) await read();
let isAsked = true;
parentPort.on('message', () => (isAsked = true));
for (let slowest = [0, 0]; ; await sleep(20)) {
  slowest = (await read()).map((ms, index) => Math.max(ms, slowest[index]));
  if (!isAsked) continue;
  parentPort.postMessage(slowest);
  [slowest, isAsked] = [[0, 0], false];
}
