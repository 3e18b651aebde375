#!/usr/bin/env node
import { isCheckout, prepare, requireSupportedNode } from './prepare.js';

requireSupportedNode();
const args = process.argv.slice(2);
if (isCheckout()) {
  const needsApp = args[0] === 'start' && !args.includes('--dev');
  await prepare(needsApp ? 'app' : 'server');
}

/** @type {typeof import('../lib/cli/main')} */
const { main } = await import(new URL('../dist/main.js', import.meta.url).href);
process.exit(await main(args));
