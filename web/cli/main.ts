#!/usr/bin/env node
// The `fwgl` command.
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { convert } from './convert.js';
import { info } from './info.js';
import { render } from './render.js';
import { printable, UsageError } from './terminal.js';
import { translations } from './translations.js';
import { view } from './view.js';

const usage = `Usage:
  fwgl view [FILE or FOLDER] [--port N]   Serve the viewer on this computer, reloading when a file changes
  fwgl info FILE [--json]                 Say what a scene or a model holds
  fwgl render FILE -o OUT [--size WxH]    Draw a scene or a model as .png or .svg
  fwgl convert IN OUT                     Write a scene or a model as .xml, .glb or .fwgl
  fwgl translations IN OUT                Write translations as .xml, .xlsx, .csv or .json
      --merge                             Fold IN, a translator's file, into OUT, the master
      --check                             List what is missing or wrong, and fail if anything is. OUT is optional
      --languages en,de                   Write, merge or check only these
      --layout old                        Write XML in the layout that has <keylang>
      --sheet NAME, --encoding NAME       Read this sheet of a workbook, or a CSV in this encoding
  fwgl --version`;

const options = {
  json: { type: 'boolean' },
  port: { type: 'string' },
  output: { type: 'string', short: 'o' },
  size: { type: 'string' },
  merge: { type: 'boolean' },
  check: { type: 'boolean' },
  languages: { type: 'string' },
  layout: { type: 'string' },
  sheet: { type: 'string' },
  encoding: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const optionsOf: Record<string, string[]> = {
  view: ['port'],
  info: ['json'],
  render: ['output', 'size'],
  convert: [],
  translations: ['merge', 'check', 'languages', 'layout', 'sheet', 'encoding'],
};

function readArguments() {
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. To specify')[0]}.`);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = readArguments();
  const [command, ...paths] = positionals;
  if (values.version) return console.log(version);
  if (values.help || command === 'help') return console.log(usage);
  if (!Object.hasOwn(optionsOf, command))
    throw new UsageError(command ? `There is no command "${command}".` : 'Name a command.');
  const takesTwo = command === 'convert' || command === 'translations';
  if (paths.length > (takesTwo ? 2 : 1))
    throw new UsageError(
      `fwgl ${command} takes ${takesTwo ? 'two paths' : 'one path'}. Put a path with spaces in quotes.`,
    );
  const stray = Object.keys(values).find((name) => !optionsOf[command].includes(name));
  if (stray) throw new UsageError(`fwgl ${command} has no option --${stray}.`);
  if (command === 'view') return view(paths[0], values.port);
  if (!paths[0]) throw new UsageError(`fwgl ${command} needs a file.`);
  if (command === 'info') return info(paths[0], values.json === true);
  if (command === 'render') return render(paths[0], values.output, values.size);
  if (command === 'translations') return translations(paths[0], paths[1], values);
  if (!paths[1]) throw new UsageError('fwgl convert needs the name of the file to write too.');
  return convert(paths[0], paths[1]);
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
