import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.mjs';
import { useBrowser } from './browser.js';

const imports = {
  fwgl: '/fwgl/fwgl.js',
  three: '/three/build/three.module.js',
  'three/addons/': '/three/examples/jsm/',
};
const page = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><body>`;

/** A browser whose blank page can import three.js too. */
export function useBrowserWithThree(folders = {}) {
  return useBrowser({
    routes: { '/': ['text/html', page] },
    folders: { '/three/': join(root, 'node_modules/three'), ...folders },
  });
}
