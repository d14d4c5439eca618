// The test suites: what each runs, and what the slow ones depend on.
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { root, run } from './shell.mjs';

/**
 * @typedef {object} Run Some files of tests, in Node or in one browser.
 * @property {string[]} files
 * @property {'Chromium' | 'Firefox' | 'WebKit'} [browser]
 * @property {() => string[]} [inputs] Every file and folder that it reads. With these, it is skipped if it has passed
 * with the same.
 */

/** @param {string} suite */
function filesOf(suite) {
  return readdirSync(join(root, 'tests', suite))
    .filter((name) => name.endsWith('.test.js'))
    .map((name) => join('tests', suite, name));
}

/** @param {string[]} names */
const browserFiles = (names) => filesOf('browser').filter((file) => names.includes(basename(file, '.test.js')));

/** The browser suite's files that draw, which `.ci/run` has time to repeat in other browsers. */
const drawing = browserFiles(
  'agreement canvases effects glass light-models lighting physical-materials physics shaders surfaces textures'.split(
    ' ',
  ),
);

/** @param {string[]} more */
const packageAnd = (more) => [
  'dist',
  'scenes',
  'scripts',
  'tests/support',
  'package.json',
  'package-lock.json',
  ...more,
];

const corpus = resolve(root, process.env.FWGL_CORPUS || '../shared/corpus');
const corpora = [corpus, `${corpus}-modern`];

/** It installs the package from a copy of the whole checkout. */
const wholeCheckout = () =>
  run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { quiet: true })
    .split('\0')
    .filter(Boolean);

/**
 * WebKit has no driver, so its pages can only run code.
 * @type {Record<string, Run[]>}
 */
export const suites = {
  lib: [{ files: filesOf('lib') }],
  browser: [{ files: filesOf('browser'), browser: 'Chromium' }],
  corpus: [{ files: filesOf('corpus'), browser: 'Chromium', inputs: () => packageAnd(['tests/corpus', ...corpora]) }],
  install: [{ files: filesOf('install'), browser: 'Chromium', inputs: () => ['dist', ...wholeCheckout()] }],
  endurance: [{ files: filesOf('endurance'), browser: 'Chromium' }],
  'other-browsers': [
    { files: drawing, browser: 'Firefox', inputs: () => packageAnd(drawing) },
    { files: drawing, browser: 'WebKit', inputs: () => packageAnd(drawing) },
  ],
  firefox: [{ files: filesOf('browser').filter((file) => !file.endsWith('bench.test.js')), browser: 'Firefox' }],
  webkit: [
    {
      files: [...drawing, ...browserFiles(['animation', 'element', 'endurance', 'models', 'wave'])],
      browser: 'WebKit',
    },
  ],
};
