import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function serverUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A server of our own on loopback, in a folder that goes when it stops. */
export async function startPostgres(binaries) {
  const folder = mkdtempSync(join(tmpdir(), 'flow-studio-postgres-'));
  const user = serverUser();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(binaries, program), args, { ...user, cwd: folder, stdio: 'pipe' });
  const port = await freePort();
  run(
    'initdb',
    '-D',
    'data',
    '-U',
    'studio',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  );
  // A zone far from UTC shows up any time that is read or written as local.
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c timezone=Asia/Tokyo`;
  const start = () =>
    run('pg_ctl', 'start', '-w', '-t', '300', '-D', 'data', '-l', 'log', '-o', options);
  start();
  return {
    url: `postgresql://studio@127.0.0.1:${port}/postgres`,
    /** Ends the server without a checkpoint, and starts it again a second later. */
    async crash(whileDown) {
      run('pg_ctl', 'stop', '-D', 'data', '-m', 'immediate');
      whileDown();
      await sleep(1000);
      start();
    },
    stop() {
      run('pg_ctl', 'stop', '-D', 'data', '-m', 'immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
