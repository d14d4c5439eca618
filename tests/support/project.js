// Another developer's project, outside the checkout, with the package installed in it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../../scripts/lib/shell.mjs';
import { folderWith } from './expect.js';
import { quartersPng, squareObj } from './files.js';

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** A square of four colours, which fills the picture. */
export const squareScene = {
  'scene.xml': '<scene><camera projection="orthographic" viewHeight="2"/><model src="sq.obj"/></scene>',
  'sq.obj': squareObj('sq.mtl', 'm'),
  'sq.mtl': 'newmtl m\nmap_Kd q.png',
  'q.png': quartersPng,
};

export function packTarball() {
  const folder = folderWith({});
  run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { quiet: true });
  return join(folder, `${manifest.name}-${manifest.version}.tgz`);
}

/** Nothing is fetched: npm works from its cache. */
export function projectWith(specifier, files) {
  const project = folderWith({ 'package.json': '{ "type": "module", "private": true }', ...files });
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', specifier], { cwd: project, quiet: true });
  return project;
}
