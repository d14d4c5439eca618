// Prepares a COLLADA file for Assimp.
import { startOf, toUtf8 } from '../text.js';
import { groupAnimations } from './collada-clips.js';
import { recenterCollada, unitOf } from './collada-origins.js';
import { repairCollada } from './collada-repairs.js';
import { colladaOmissions } from './omissions.js';
import { findAll, parseXml, printXml } from './xml-tree.js';

/** One form of a file to give to Assimp. */
export interface Attempt {
  bytes: Uint8Array;
  /** The real names of its clips, by those that it has here. */
  clipNames: Map<string, string>;
  /** Phrases that follow "It is shown without". */
  omitted: Set<string>;
  /** See `unitOf`. */
  unit: number;
}

/** The forms to try, in order. There are none if the file is not well-formed COLLADA. */
export function* colladaAttempts(file: Uint8Array): Generator<Attempt> {
  const root = startOf(file).startsWith('<') ? parseXml(new TextDecoder().decode(toUtf8(file))) : undefined;
  if (root?.name !== 'COLLADA') return;
  const omitted = new Set(colladaOmissions(root));
  const needsGrouping = findAll(root, 'animation_clip', 'morph').length > 0;
  repairCollada(root, omitted);
  const unit = unitOf(root);
  recenterCollada(root, unit);
  const attempt = (clipNames: Map<string, string>) => ({
    bytes: new TextEncoder().encode(printXml(root)),
    clipNames,
    omitted,
    unit,
  });
  // Where Assimp accepts a file's animations, stored scenes play them by the names that it gives.
  if (!needsGrouping) yield attempt(new Map());
  if (needsGrouping || findAll(root, 'channel').length > 0) yield attempt(groupAnimations(root, omitted));
}
