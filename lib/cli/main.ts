import { parseArgs, type ParseArgsConfig } from 'node:util';
import { VERSION } from '@/lib/platform/package-root';
import {
  readBridgeSettings,
  readEnvFile,
  readSettings,
  type Environment,
  type Settings,
} from '@/lib/platform/settings';
import { messageOf, StartupError } from '@/lib/rules/errors';

const USAGE = `Usage: flow-studio COMMAND

  start [--port 3000] [--host 127.0.0.1] [--data-dir DIR] [--no-worker]
      Migrates, serves and runs jobs. With --no-worker, it leaves jobs to workers.
  worker [--data-dir DIR]
      Runs jobs and exports, and serves nothing (needs DATABASE_URL).
  mcp
      Bridges stdio to a running studio (FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY).
  audit [--data-dir DIR]
      Checks the ledger, the jobs and the stored pictures; exits 1 on a violation.
  backup FILE [--data-dir DIR]
      Writes the database and the pictures to one new file, also while the studio runs.
      FLOW_STUDIO_BACKUP_PASSPHRASE encrypts all of it.
  restore FILE [--data-dir DIR] [--keep-access] [--without-secrets]
      Fills an empty data folder, or database and bucket, from a backup. People and keys
      are suspended until you confirm them, unless you are moving and pass --keep-access.
  reset-password EMAIL [--data-dir DIR] [--revoke-keys]
      Prints a new password for someone who is locked out, and lists their keys.

Settings come from the environment or from .env; see docs/running.md.`;

type Parsed<Options extends ParseArgsConfig['options']> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

function readArguments<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
  positionals: string[] = [],
): Parsed<Options> {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    if (parsed.positionals.length === positionals.length) return parsed;
    throw new Error(
      positionals.length > 0
        ? `This command takes ${positionals.join(' ')}`
        : `Unexpected argument '${parsed.positionals[0]}'`,
    );
  } catch (error) {
    throw new StartupError(`${messageOf(error).split(/\.\s/)[0]}: see flow-studio --help.`);
  }
}

const DATA_DIR_FLAG = { 'data-dir': { type: 'string' } } as const;

/** A flag beats the environment, which beats `.env`. */
function environment(flags: Environment = {}): Environment {
  const layers = [readEnvFile('.env'), process.env, flags];
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer).filter(([, value]) => value !== undefined)),
  );
}

function settingsOf(flags: { 'data-dir'?: string; port?: string }): Settings {
  return readSettings(environment({ PORT: flags.port, FLOW_STUDIO_DATA_DIR: flags['data-dir'] }));
}

function requireServer({ DATABASE_URL }: Settings, what: string): void {
  if (DATABASE_URL) return;
  throw new StartupError(
    `${what} needs DATABASE_URL, because only one process can open the embedded database: set it, or run a plain flow-studio start.`,
  );
}

/** Each command loads its own code, so that the bridge starts without a database or Next.js. */
const COMMANDS: Record<string, (args: string[]) => Promise<number>> = {
  async start(args) {
    const { values: flags } = readArguments(args, {
      port: { type: 'string' },
      host: { type: 'string', default: '127.0.0.1' },
      ...DATA_DIR_FLAG,
      dev: { type: 'boolean', default: false },
      'no-worker': { type: 'boolean', default: false },
    });
    const settings = settingsOf(flags);
    if (flags['no-worker']) requireServer(settings, '--no-worker');
    await (await import('./start')).start(settings, { ...flags, runsJobs: !flags['no-worker'] });
    return 0;
  },
  async worker(args) {
    const { values } = readArguments(args, DATA_DIR_FLAG);
    const settings = settingsOf(values);
    requireServer(settings, 'A worker');
    await (await import('./work')).work(settings);
    return 0;
  },
  async audit(args) {
    const { values } = readArguments(args, DATA_DIR_FLAG);
    const settings = settingsOf(values);
    const { onStudioData } = await import('./command-access');
    const { ok, violations, checks } = await onStudioData(settings, 'audit');
    for (const { check, id, message } of violations) console.log(`${check}: ${id}: ${message}`);
    console.log(ok ? `All ${checks} checks passed.` : `Violations found: ${violations.length}.`);
    return ok ? 0 : 1;
  },
  async backup(args) {
    const {
      values,
      positionals: [file = ''],
    } = readArguments(args, DATA_DIR_FLAG, ['FILE']);
    const settings = settingsOf(values);
    const { lines, complete } = await (await import('./backup')).backup(settings, file);
    console.log(lines.join('\n'));
    return complete ? 0 : 1;
  },
  async restore(args) {
    const flags = {
      ...DATA_DIR_FLAG,
      'keep-access': { type: 'boolean' },
      'without-secrets': { type: 'boolean' },
    } as const;
    const {
      values,
      positionals: [file = ''],
    } = readArguments(args, flags, ['FILE']);
    const settings = settingsOf(values);
    const { restore } = await import('./restore');
    const lines = await restore(settings, file, {
      keepAccess: values['keep-access'],
      withoutSecrets: values['without-secrets'],
    });
    console.log(lines.join('\n'));
    return 0;
  },
  async 'reset-password'(args) {
    const {
      values,
      positionals: [email = ''],
    } = readArguments(args, { ...DATA_DIR_FLAG, 'revoke-keys': { type: 'boolean' } }, ['EMAIL']);
    const settings = settingsOf(values);
    const { resetPassword } = await import('./reset-password');
    await resetPassword(settings, email, { revokeKeys: values['revoke-keys'] });
    return 0;
  },
  async mcp(args) {
    readArguments(args, {});
    const { FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY } = readBridgeSettings(environment());
    const { runStdioBridge } = await import('@/lib/mcp/stdio-bridge');
    await runStdioBridge(FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY);
    return 0;
  },
};

/** Runs a command and returns its exit code. */
export async function main([name = '--help', ...args]: string[]): Promise<number> {
  const asksForHelp =
    name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h');
  if (asksForHelp || name === '--version') {
    console.log(asksForHelp ? USAGE : VERSION);
    return 0;
  }
  try {
    const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (!command) throw new StartupError(`There is no command "${name}": see flow-studio --help.`);
    return await command(args);
  } catch (error) {
    console.error(error instanceof StartupError ? error.message : error);
    return 1;
  }
}
