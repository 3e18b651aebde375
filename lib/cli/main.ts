import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf, StartupError } from '@/lib/platform/errors';
import { VERSION } from '@/lib/platform/package-root';
import {
  readBridgeSettings,
  readEnvFile,
  readSettings,
  type Environment,
} from '@/lib/platform/settings';

const USAGE = `Usage: flow-studio COMMAND

  start [--port 3000] [--host 127.0.0.1] [--data-dir DIR]
      Migrates, serves and runs jobs.
  mcp
      Bridges stdio to a running studio (FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY).
  audit [--data-dir DIR]
      Checks the ledger, the jobs and the stored pictures; exits 1 on a violation.

Settings come from the environment or from .env; see docs/settings.md.`;

function readFlags<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options }>>['values'] {
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw new StartupError(`${messageOf(error).split(/\.\s/)[0]}: see flow-studio --help.`);
  }
}

/** A flag beats the environment, which beats `.env`. */
function environment(flags: Environment = {}): Environment {
  const layers = [readEnvFile('.env'), process.env, flags];
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer).filter(([, value]) => value !== undefined)),
  );
}

/** Each command loads its own code, so that the bridge starts without a database or Next.js. */
const COMMANDS: Record<string, (args: string[]) => Promise<number>> = {
  async start(args) {
    const flags = readFlags(args, {
      port: { type: 'string' },
      host: { type: 'string', default: '127.0.0.1' },
      'data-dir': { type: 'string' },
      dev: { type: 'boolean', default: false },
    });
    const settings = readSettings(
      environment({ PORT: flags.port, FLOW_STUDIO_DATA_DIR: flags['data-dir'] }),
    );
    await (await import('./start')).start(settings, flags);
    return 0;
  },
  async audit(args) {
    const flags = readFlags(args, { 'data-dir': { type: 'string' } });
    const settings = readSettings(environment({ FLOW_STUDIO_DATA_DIR: flags['data-dir'] }));
    return (await import('./audit')).runAudit(settings);
  },
  async mcp(args) {
    readFlags(args, {});
    const { FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY } = readBridgeSettings(environment());
    await (
      await import('@/lib/mcp/stdio-bridge')
    ).runStdioBridge(FLOW_STUDIO_URL, FLOW_STUDIO_API_KEY);
    return 0;
  },
};

/** Runs a command and returns its exit code. */
export async function main([name = '--help', ...args]: string[]): Promise<number> {
  const asksForHelp = [name, ...args].some((arg) => arg === '--help' || arg === '-h');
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
