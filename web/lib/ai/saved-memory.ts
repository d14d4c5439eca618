// Converts a learner's memory between JSON and the flat numbers of engine/ai/learner/q_table.hpp.
import { FwglError } from 'fwgl';
import { messageOf, wrongValue } from '../errors.js';
import { loader } from './module.js';
import { isPlainObject, type LearnerSchema } from './options.js';

const format = 'fwgl-learner';
const version = 1;

/** A state's values, and a utility and a count for each action. */
export type Row = [values: number[], utilities: number[], counts: number[]];

export interface SavedMemory {
  method: string;
  features: [name: string, valueCount: number][];
  actions: string[];
  known: string[];
  states: Row[];
}

export function damaged(reason: string): FwglError {
  return new FwglError('INVALID_ARCHIVE', `This memory is damaged, so it was not loaded. ${reason}`);
}

/** Covers the values and not the text, so that reformatting the file keeps it valid. */
function checksumOf({ method, features, actions, known, states }: SavedMemory): number {
  const { exchange, api } = loader.get();
  exchange.sendText(JSON.stringify([method, features, actions, known, states]));
  return api.checksum();
}

export function contentsOf({ method, features, actions }: LearnerSchema, numbers: Float64Array): SavedMemory {
  const featureCount = Object.keys(features).length;
  let at = 0;
  const take = (count: number): number[] => {
    at += count;
    return Array.from(numbers.subarray(at - count, at));
  };
  const flags = take(actions.length);
  const states: Row[] = [];
  while (at < numbers.length) states.push([take(featureCount), take(actions.length), take(actions.length)]);
  const known = actions.filter((_, i) => flags[i]);
  return { method, features: Object.entries(features), actions: [...actions], known, states };
}

/** Writes one line for each state. */
export function writeMemory(contents: SavedMemory): string {
  const { states, ...head } = contents;
  const fields = Object.entries({ format, version, ...head, checksum: checksumOf(contents) });
  const lines = fields.map(([name, value]) => `  "${name}": ${JSON.stringify(value)},\n`);
  return `{\n${lines.join('')}  "states": [${states.map((row) => `\n    ${JSON.stringify(row)}`).join(',')}\n  ]\n}\n`;
}

const isListOf = (list: unknown, fits: (item: unknown) => boolean): boolean => Array.isArray(list) && list.every(fits);
const isText = (value: unknown): boolean => typeof value === 'string';

function findMalformedField({ method, features, actions, known, states }: SavedMemory): string | undefined {
  if (!isText(method)) return 'method';
  if (!isListOf(features, (pair) => Array.isArray(pair) && pair.length === 2 && isText(pair[0]) && pair[1] > 0))
    return 'features';
  if (!isListOf(actions, isText)) return 'actions';
  if (!isListOf(known, (name) => actions.includes(name as string))) return 'known';
  const widths = [features.length, actions.length, actions.length];
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) &&
    row.length === 3 &&
    widths.every((width, i) => isListOf(row[i], Number.isFinite) && row[i].length === width);
  return isListOf(states, isRow) ? undefined : 'states';
}

function parse(text: unknown): SavedMemory {
  if (typeof text !== 'string') throw wrongValue('The memory', 'the text that save() gave', text);
  let file: unknown;
  try {
    // A byte-order mark is trimmed too.
    file = JSON.parse(text.trim());
  } catch (error) {
    throw damaged(text.trim() ? `It is not whole JSON (${messageOf(error)}).` : 'It is empty.');
  }
  if (!isPlainObject(file) || file.format !== format)
    throw new FwglError('UNSUPPORTED_FORMAT', `This is not a learner's memory: it lacks "format": "${format}".`);
  if (typeof file.version === 'number' && file.version > version) {
    const message = `This memory is of version ${file.version}, and this FWGL reads up to ${version}. Update fwgl.`;
    throw new FwglError('UNSUPPORTED_VERSION', message);
  }
  const contents = file as unknown as SavedMemory;
  const malformed = file.version === version ? findMalformedField(contents) : 'version';
  if (malformed) throw damaged(`Its "${malformed}" is missing, or is not as save() writes it.`);
  if (file.checksum !== checksumOf(contents)) throw damaged('It has changed since it was saved: its checksum differs.');
  return contents;
}

function checkSame(kind: string, saved: string[], own: readonly string[]): void {
  if (saved.length === own.length && own.every((each) => saved.includes(each))) return;
  const lists = `It has ${saved.join(', ') || 'none'}, and this learner has ${own.join(', ') || 'none'}.`;
  throw new FwglError('INVALID_ARGUMENT', `This memory was saved for ${kind}, so it was not loaded. ${lists}`);
}

/**
 * A three-way merge: adds to `own` what was learnt between `base` and `theirs`.
 * @returns The flat numbers for a learner with this schema.
 */
export function mergeMemories(
  schema: LearnerSchema & { forgetting: number },
  own: SavedMemory,
  theirs: SavedMemory,
  base: SavedMemory,
): number[] {
  const byState = ({ states }: SavedMemory) => new Map(states.map((row) => [row[0].join(), row]));
  const [rows, baseRows] = [byState(own), byState(base)];
  const zeros = schema.actions.map(() => 0);
  for (const [values, utilities, counts] of theirs.states) {
    const [, baseUtilities, baseCounts] = baseRows.get(values.join()) ?? [values, zeros, zeros];
    const row = rows.get(values.join()) ?? [values, [...baseUtilities], [...baseCounts]];
    rows.set(values.join(), row);
    const events = counts.reduce((sum, count, action) => sum + Math.max(count - baseCounts[action], 0), 0);
    const kept = (1 - schema.forgetting) ** events;
    for (const action of schema.actions.keys()) {
      const [ownNew, theirNew] = [row[2], counts].map((list) => Math.max(list[action] - baseCounts[action], 0));
      // For 'sum', their observations count as having come after its own. The other methods give two estimates of one
      // value, which are averaged, weighted by their numbers of observations.
      if (schema.method === 'sum') row[1][action] = utilities[action] + (row[1][action] - baseUtilities[action]) * kept;
      else if (theirNew > 0) row[1][action] += ((utilities[action] - row[1][action]) * theirNew) / (ownNew + theirNew);
      row[2][action] += theirNew;
    }
  }
  const flags = schema.actions.map((name) => Number(own.known.includes(name) || theirs.known.includes(name)));
  return flags.concat([...rows.values()].flat(2));
}

/** The flat numbers for a learner with this schema. Features and actions match by name, in any order. */
export function readMemory(text: unknown, schema: LearnerSchema): number[] {
  const saved = parse(text);
  const features = Object.entries(schema.features);
  const spell = ([name, count]: [string, number]): string => `${name}: ${count}`;
  checkSame('other features', saved.features.map(spell), features.map(spell));
  checkSame('other actions', saved.actions, schema.actions);
  checkSame('another method', [saved.method], [schema.method]);
  const featureOrder = features.map(([name]) => saved.features.findIndex(([each]) => each === name));
  const actionOrder = schema.actions.map((name) => saved.actions.indexOf(name));
  const rows = saved.states.flatMap((row) =>
    row.flatMap((list, i) => (i === 0 ? featureOrder : actionOrder).map((from) => list[from])),
  );
  return schema.actions.map((name) => Number(saved.known.includes(name))).concat(rows);
}
