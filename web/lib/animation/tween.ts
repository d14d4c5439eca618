// Starts tweens. A program may start thousands in a frame, so this avoids formatting numbers as text, and allocates
// nothing but the promise. bindings/animation/tweens.cpp is the other side.
import { FwglError, wrongValue } from '../errors.js';
import { checkAlive, type GraphNode, isInScene } from '../graph/graph-node.js';
import { engine, native } from '../native/engine.js';
import { checkOptions } from '../values/options.js';
import type { TweenOptions } from './definitions.js';
import { checkRecord, numbersOf, textOf } from './encoding.js';
import { resolveFinishedTweens, tweenFinished } from './promises.js';
import { loadAnimation, tryStartAnimation } from './start.js';

type Values = Record<string, unknown>;

/** In the order of engine/animation/tweens/easing.hpp. */
const easings = ['ease', 'linear', 'in', 'out', 'back', 'bounce'];
const optionNames = ['delay', 'back', 'loop', 'easing'];
const maxNames = 1024;

/** Property names, interned as the numbers that the engine knows them by. */
const names = new Map<string, number>();
let namedIn: object | undefined;
let lastId = 0;

/** Nodes whose tweens are waiting for the animation module to download. Removing an entry cancels them. */
const waiting = new WeakMap<GraphNode, object>();

function numberOfName(name: string): number {
  let number = namedIn === engine ? names.get(name) : undefined;
  if (number !== undefined) return number;
  if (namedIn !== engine || names.size === maxNames) names.clear();
  namedIn = engine;
  number = names.size;
  engine.sendText(name);
  native.nameTweenProperty(number);
  names.set(name, number);
  return number;
}

/** Puts one to four numbers in the scratch array, and returns their count. It returns 0 for any other value. */
function sendNumbers(value: unknown): number {
  if (typeof value === 'number') {
    engine.scratch[0] = value;
    return 1;
  }
  const numbers: readonly unknown[] = Array.isArray(value) ? value : numbersOf(value);
  if (numbers.length > 4) return 0;
  const { scratch } = engine;
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i];
    if (typeof number !== 'number') return 0;
    scratch[i] = number;
  }
  return numbers.length;
}

function sendValues(node: GraphNode, values: Values): void {
  let isFirst = 1;
  for (const name in values) {
    const value = values[name];
    if (value === undefined) continue;
    const number = numberOfName(name);
    const count = sendNumbers(value);
    if (count === 0 || !native.addTweenValue(node._handle, number, count, isFirst)) {
      engine.sendText(textOf(name, value));
      native.addTweenValue(node._handle, number, 0, isFirst);
    }
    isFirst = 0;
  }
  if (isFirst)
    throw new FwglError('INVALID_ARGUMENT', 'tween: It needs values to go to, such as { position: [0, 1, 0] }.');
}

function checkSeconds(name: string, seconds: unknown): void {
  if (!(typeof seconds === 'number' && seconds >= 0 && seconds <= 1e30))
    throw wrongValue(`A tween's ${name}`, 'a number from 0 to 1e30', seconds);
}

function flagsOf(options: TweenOptions): number {
  // A fast path: the general check runs only if something looks wrong.
  let isPlain = options?.constructor === Object;
  for (const name in options) isPlain &&= name === 'easing' || name === 'delay' || name === 'loop' || name === 'back';
  if (!isPlain) checkOptions(options as unknown, optionNames);
  const { easing = 'ease', delay = 0, loop = false, back = false } = options;
  checkSeconds('delay', delay);
  if (typeof loop !== 'boolean') throw wrongValue("A tween's loop", 'true or false', loop);
  if (typeof back !== 'boolean') throw wrongValue("A tween's back", 'true or false', back);
  const index = easings.indexOf(easing);
  if (index < 0) throw wrongValue("A tween's easing", `one of ${easings.join(', ')}`, easing);
  return index * 4 + Number(loop) * 2 + Number(back);
}

function start(node: GraphNode, values: Values, seconds: number, delay: number, flags: number): Promise<void> {
  sendValues(node, values);
  lastId = (lastId % (2 ** 30 - 1)) + 1;
  if (native.startTween(node._handle, lastId, seconds, delay, flags) > 0) resolveFinishedTweens(node);
  return tweenFinished(node, lastId);
}

async function startLater(
  node: GraphNode,
  values: Values,
  seconds: number,
  delay: number,
  flags: number,
): Promise<void> {
  checkAlive(node);
  const copies: Values = {};
  for (const [name, value] of Object.entries(values)) if (value !== undefined) copies[name] = textOf(name, value);
  const wasInScene = isInScene(node);
  const ticket = waiting.get(node) ?? {};
  waiting.set(node, ticket);
  const isWanted = () => waiting.get(node) === ticket && !node.disposed;
  try {
    await loadAnimation();
  } catch (error) {
    if (isWanted()) throw error;
  }
  if (!isWanted()) return;
  const finished = start(node, copies, seconds, delay, flags);
  if (!wasInScene || isInScene(node)) await finished;
}

export function startTween(node: GraphNode, values: Values, seconds: number, options?: TweenOptions): Promise<void> {
  try {
    checkRecord("A tween's values", values);
    checkSeconds('seconds', seconds);
    const flags = options === undefined ? 0 : flagsOf(options);
    return (tryStartAnimation() ? start : startLater)(node, values, seconds, options?.delay ?? 0, flags);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** Cancels the node's tweens that are waiting for the animation module to download. */
export function cancelWaitingTweens(node: GraphNode): void {
  waiting.delete(node);
}
