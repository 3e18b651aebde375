import { execFileSync } from 'node:child_process';
import { constants, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

const folderOf = ({ storage }, { workspaceId }) => join(storage.folder, 'images', workspaceId);

/** What the store holds of an export: its file, its content and their parts. */
export const filesOf = (app, client, exportId) =>
  readdirSync(folderOf(app, client)).filter((name) => name.startsWith(exportId));

/** Makes a stored picture a named pipe, so that the export which reads it stops there until `open`. */
export function gateOn(app, client, uri) {
  const path = join(folderOf(app, client), uri.slice('asset://'.length));
  const bytes = readFileSync(path);
  rmSync(path);
  execFileSync('mkfifo', [path]);
  let [writer, isOpen] = [undefined, false];
  // This fails until someone reads the pipe.
  const connect = async () =>
    (writer ??= await open(path, constants.O_WRONLY | constants.O_NONBLOCK).catch(() => {}));
  const gate = {
    reached: () => expect.poll(connect).toBeDefined(),
    async open() {
      if (isOpen) return;
      isOpen = true;
      await connect();
      rmSync(path, { force: true });
      writeFileSync(path, bytes);
      // The reader may have been killed.
      await writer?.write(bytes).catch(() => {});
      await writer?.close();
    },
  };
  onTestFinished(gate.open);
  return gate;
}
