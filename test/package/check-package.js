// Installs the package into an empty folder, as a user does, and runs it there:
// `npm run check:package` for the tarball, or `npm run check:package -- git+file:///path`.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../bin/prepare.js';
import { LIKENESS_WEIGHTS, MODELS_DIR } from '../support/models.js';

const KEY = `fs_${'a'.repeat(40)}`;
const scratch = fs.mkdtempSync(join(tmpdir(), 'flow-studio-package-'));
const folder = join(scratch, 'user');
const installed = join(folder, 'node_modules', 'flow-studio');
/** Away from the developer's provider keys and database. */
const studioEnv = {
  PATH: process.env.PATH,
  HOME: scratch,
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
  FLOW_STUDIO_ADMIN_EMAIL: 'admin@example.com',
  FLOW_STUDIO_ADMIN_PASSWORD: 'correct horse battery',
  FLOW_STUDIO_ADMIN_KEY: KEY,
  FLOW_STUDIO_MODELS_DIR: MODELS_DIR,
};

function run(command, args, options) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  return execFileSync(command, args, { cwd: folder, encoding: 'utf8', stdio, ...options });
}

function install(gitUrl) {
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, 'package.json'), '{}');
  const flags = ['--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'];
  if (gitUrl) return run('npm', ['install', gitUrl, ...flags]);
  const packed = run('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: ROOT });
  const tarball = join(scratch, packed.trim().split('\n').at(-1));
  console.log(`The tarball has ${(fs.statSync(tarball).size / 2 ** 20).toFixed(1)} MB.`);
  run('npm', ['install', tarball, '--ignore-scripts', ...flags]);
}

/** Much is loaded on demand, so a run alone would not miss a package that only developers have. */
function checkWhatTheServerLoads() {
  const { dependencies } = JSON.parse(fs.readFileSync(join(installed, 'package.json'), 'utf8'));
  const files = fs.readdirSync(installed, { recursive: true });
  for (const file of files.filter((path) => /^(dist|lib)\b.*\.js$/.test(path))) {
    const code = fs.readFileSync(join(installed, file), 'utf8');
    const imports = /(?:^(?:import .*|\}) from |\bimport\()["']((?:@[\w.-]+\/)?\w[\w.-]*)[/"']/gm;
    for (const [, name] of code.matchAll(imports))
      assert(name in dependencies, `${file} imports ${name}, which is not among the dependencies.`);
    for (const [, worker] of code.matchAll(/"(lib\/[^"]+\.worker\.js)"/g))
      assert(fs.existsSync(join(installed, worker)), `${worker} is not in the package.`);
  }
}

async function withStudio(work) {
  const child = spawn('npx', ['flow-studio', 'start', '--port', '0'], {
    cwd: folder,
    env: studioEnv,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  try {
    let output = '';
    const url = await new Promise((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        const found = /running at (\S+)\n/.exec((output += chunk));
        if (found) resolve(found[1]);
      });
      void ended.then(() => reject(new Error(`The studio did not start:\n${output}`)));
    });
    await work(url);
  } finally {
    // The studio holds the pipe, so this also shows that it stops with npx.
    child.kill();
    await ended;
  }
}

async function read(url, init) {
  const response = await fetch(url, init);
  const bytes = Buffer.from(await response.arrayBuffer());
  assert.equal(response.status, 200, `${url} answered ${response.status}: ${bytes}`);
  return bytes;
}

/** OAuth's library is loaded by the first client, which gets as far as the sign-in. */
async function startConnecting(url) {
  const metadata = JSON.parse(await read(`${url}/.well-known/oauth-authorization-server`));
  const registered = await fetch(metadata.registration_endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ redirect_uris: [`${url}/callback`] }),
  });
  const query = new URLSearchParams({
    client_id: (await registered.json()).client_id,
    response_type: 'code',
    code_challenge: 'a'.repeat(43),
    code_challenge_method: 'S256',
  });
  const page = await fetch(`${metadata.authorization_endpoint}?${query}`);
  assert.match(page.url, /\/sign-in\?next=%2Fconnect%2F/);
}

async function doTheMainJob(url) {
  const headers = { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' };
  const call = async (name, input) =>
    JSON.parse(
      await read(`${url}/api/v1/${name}`, { method: 'POST', headers, body: JSON.stringify(input) }),
    );

  const page = String(await read(`${url}/sign-in`));
  assert.match(page, /Password/);
  const statics = new Set(page.match(/\/_next\/static\/[^"\\]+/g));
  assert(statics.size > 0);
  for (const path of statics) await read(url + path);

  const characters = [{ name: 'Mara', visualDescription: 'A woman in a red coat.' }];
  const { flowId } = await call('save_flow', { name: 'Harbour', characters });
  const drawn = await call('create_character_reference', { seriesId: flowId, name: 'Mara' });
  assert.equal((await read(drawn.previewUrl)).length, drawn.job.image.bytes);
  const kept = [{ name: 'Mara', referenceImageUri: drawn.referenceUri }];
  await call('save_flow', { flowId, characters: kept });
  assert.equal((await call('get_balance', {})).spent, 1);

  await startConnecting(url);

  const picker = { method: 'resources/read', params: { uri: 'ui://flow-studio/picker.html' } };
  const shown = await read(`${url}/api/mcp`, {
    method: 'POST',
    headers: { ...headers, accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...picker }),
  });
  assert.match(String(shown), /<!doctype html>/);

  // These need threads with their WebAssembly, and the fonts.
  const contentBase64 = fs.readFileSync(join(ROOT, 'test/assets/display-p3.heic'), 'base64');
  const { uri } = await call('upload_image', { fileName: 'photo.heic', contentBase64 });
  if (fs.existsSync(LIKENESS_WEIGHTS))
    assert((await call('measure_likeness', { seriesId: flowId, uri, name: 'Mara' })).verdict);
  else console.warn('Skipped the likeness model: run `npm run install:models`.');
  const { downloadUrl } = await call('export_file', { flowId, format: 'bible_pdf' });
  assert.match(String(await read(downloadUrl)), /^%PDF/);

  const backup = run('npx', ['flow-studio', 'backup', 'studio.backup'], { env: studioEnv });
  assert.match(backup, /Pictures in it: 2\./);
}

try {
  install(process.argv[2]);
  checkWhatTheServerLoads();
  await withStudio(doTheMainJob);
  console.log('The installed package does the main job.');
} finally {
  await fs.promises.rm(scratch, { recursive: true, force: true });
}
