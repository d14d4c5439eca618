import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';

/** What a server needs for the games' pages. The root comes last, since the first start that matches is used. */
export const gameFolders = {
  '/games/': join(root, 'dist/viewer/games'),
  '/scenes/': join(root, 'scenes'),
  '/': join(root, 'dist'),
};
