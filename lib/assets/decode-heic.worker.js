// Plain JavaScript, because a thread loads it from here, outside the server's bundle.
import { parentPort, workerData } from 'node:worker_threads';
import decode from 'heic-decode';

const { buffer, page } = workerData;
const decoded = await decode
  .all({ buffer })
  .then((fileStore) => fileStore[page]?.decode())
  .catch(() => undefined);
parentPort?.postMessage(decoded, decoded && [/** @type {ArrayBuffer} */ (decoded.data.buffer)]);
