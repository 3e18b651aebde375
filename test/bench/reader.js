// Reads one small series again and again, in a thread, so that the benchmark's own work delays no read.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { url, key, flowId } = workerData;

async function read() {
  const startedAt = performance.now();
  const response = await fetch(`${url}/api/v1/get_flow`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ flowId }),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return performance.now() - startedAt;
}

for (let n = 0; n < 50; n++) await read();
let isAsked = true;
parentPort.on('message', () => (isAsked = true));
for (let slowest = 0; ; await sleep(20)) {
  slowest = Math.max(slowest, await read());
  if (!isAsked) continue;
  parentPort.postMessage(slowest);
  [slowest, isAsked] = [0, false];
}
