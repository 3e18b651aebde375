// Plain JavaScript, because a thread loads it from here, outside the server's bundle.
import { parentPort, workerData } from 'node:worker_threads';
import readXlsxFile from 'read-excel-file/node';

/** @param {unknown} cell */
function textOf(cell) {
  if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? '';
  // A boolean is a checkbox.
  return cell === null || typeof cell === 'boolean' ? '' : String(cell).trim();
}

const sheets = await readXlsxFile(Buffer.from(workerData)).catch(() => undefined);
parentPort?.postMessage(
  sheets?.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) })),
);
