#!/usr/bin/env node
// The `fwgl` command.
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { info } from './info.js';
import { printable, UsageError } from './terminal.js';
import { view } from './view.js';

const usage = `Usage:
  fwgl view [FILE or FOLDER] [--port N]   Serve the viewer on this computer, reloading when a file changes
  fwgl info FILE [--json]                 Say what a scene (.xml) or a model (.obj) holds
  fwgl --version`;

const options = {
  json: { type: 'boolean' },
  port: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function readArguments() {
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. To specify')[0]}.`);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  const [command, path, extra] = positionals;
  if (values.version) return console.log(version);
  if (values.help || command === 'help') return console.log(usage);
  if (command !== 'view' && command !== 'info')
    throw new UsageError(command ? `There is no command "${command}".` : 'Name a command.');
  if (extra !== undefined) throw new UsageError(`fwgl ${command} takes one path. Put a path with spaces in quotes.`);
  const stray = command === 'view' ? 'json' : 'port';
  if (values[stray] !== undefined) throw new UsageError(`fwgl ${command} has no option --${stray}.`);
  if (command === 'view') return view(path, values.port);
  if (!path) throw new UsageError('fwgl info needs a file.');
  return info(path, values.json === true);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

try {
  await main();
} catch (error) {
  console.error(`fwgl: ${printable(error instanceof Error ? error.message : String(error))}`);
  if (error instanceof UsageError) console.error(`\n${usage}`);
  process.exit(error instanceof UsageError ? 2 : 1);
}
