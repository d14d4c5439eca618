// Loops tend to turn many nodes by the same angles, and a call into wasm costs more than the turn does. So only the
// first is a call. The rest are listed in the engine's memory, and it works through them before it does anything
// else with a node. bindings/handles.hpp is the other side.
import { deadHandle, type Handle } from './api.js';
import { engine, hot, native } from './engine.js';

const slotMask = 2 ** 24 - 1;

const queue = {
  // The angles of the latest call, which the engine has checked.
  x: Number.NaN,
  y: Number.NaN,
  z: Number.NaN,
  /** Growth of the engine's memory empties this view, which then counts as full. */
  slots: new Int32Array(0),
  length: 0,
};
let allowed = true;

/** Once an engine has been lost, there are nodes that are dead without knowing it, and only a call can tell. */
export function stopQueueingTurns(): void {
  allowed = false;
  queue.slots = new Int32Array(0);
}

function turnNow(node: Handle, x: number, y: number, z: number): void {
  queue.length = 0;
  if (!hot._rotateNode(node, x, y, z)) throw engine.takeError();
  queue.x = x;
  queue.y = y;
  queue.z = z;
  if (queue.slots.length > 0 || !allowed) return;
  const { buffer, byteOffset } = engine.bytesAt(native.openTurnQueue(), 0);
  queue.slots = new Int32Array(buffer as ArrayBuffer, byteOffset, engine.scratch[0]);
}

export function turn(node: Handle, x: number, y: number, z: number): void {
  const { slots, length } = queue;
  if (length < slots.length && x === queue.x && y === queue.y && z === queue.z && node !== deadHandle) {
    slots[length] = node & slotMask;
    queue.length = length + 1;
  } else {
    turnNow(node, x, y, z);
  }
}
