// `npm test` runs the suites that need nothing from outside. docs/building.md has its arguments.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { installBrowser } from './lib/browser.mjs';
import { built } from './lib/cmake.mjs';
import { installOtherBrowsers } from './lib/other-browsers.mjs';
import { buildPackage } from './lib/package.mjs';
import { fingerprint, passRecord } from './lib/results.mjs';
import { progress, root, run, SetupError, script } from './lib/shell.mjs';
import { suites } from './lib/suites.mjs';

const usualSuites = ['engine', 'lib', 'browser'];
/** A file that runs longer than this has hung. It fails, and the other files go on. */
const hangMs = 600_000;

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
function passes(program, args, env) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}

/** @param {string[]} files @param {string[]} options @param {Record<string, string>} [env] */
function filesPass(files, options, env) {
  const usual = ['--test-reporter=spec', `--test-concurrency=${availableParallelism()}`, `--test-timeout=${hangMs}`];
  return passes(process.execPath, ['--test', ...usual, ...options, ...files], env);
}

async function engineTestsPass() {
  const native = await built('native', { 'engine-tests': ['engine-tests'] }, ['tests/engine']);
  const wasm = await built('wasm', { 'engine-tests': ['engine-tests.cjs', 'engine-tests.wasm'] }, ['tests/engine']);
  progress("The engine's tests, natively under ASan and UBSan, and then as wasm");
  return [
    passes(join(native, 'engine-tests'), []),
    passes(process.execPath, [join(wasm, 'engine-tests.cjs'), '--no-colors']),
  ].every(Boolean);
}

/** Installs it if need be, and gives something that changes with its version. @param {string} [browser] */
function versionOf(browser) {
  if (!browser) return '';
  if (browser === 'Chromium') return run(installBrowser(), ['--version'], { quiet: true });
  const { firefox, webkit } = installOtherBrowsers();
  // WebKit's program cannot tell its version without a display.
  return browser === 'WebKit' ? readFileSync(webkit) : run(firefox, ['--version'], { quiet: true });
}

/** @param {string} suite @param {import('./lib/suites.mjs').Run} run @param {string[]} options */
function runPasses(suite, { files, browser, inputs }, options) {
  const isOther = browser === 'Firefox' || browser === 'WebKit';
  const title = `The ${suite} suite${isOther ? `, in ${browser}` : ''}`;
  const settings = [title, process.version, versionOf(browser), ...options];
  const record = inputs && passRecord(suite, [...settings, fingerprint(inputs())]);
  if (record?.exists()) {
    progress(`${title}: skipped, since it has passed with these very inputs. FWGL_FORCE=1 runs it`);
    return true;
  }
  progress(title);
  const passed = filesPass(files, options, isOther ? { FWGL_OTHER_BROWSER: browser } : {});
  if (passed) record?.write();
  return passed;
}

/** The package's types take longer to build than most files take to run, and only these read them. */
const readsTypes = /install|(package|schema|site|element|types)\.test\.js$/;

await script(async () => {
  const given = process.argv.slice(2);
  const quick = given.includes('--quick');
  const options = given.filter((each) => each.startsWith('--') && each !== '--quick');
  const named = given.filter((each) => !each.startsWith('--'));
  const files = named.filter((each) => each.endsWith('.js')).map((file) => resolve(process.env.INIT_CWD ?? '', file));
  const chosen = named.length > 0 ? named.filter((each) => !each.endsWith('.js')) : usualSuites;

  const allSuites = ['engine', ...Object.keys(suites)];
  const unknown = chosen.find((suite) => !allSuites.includes(suite));
  if (unknown) throw new SetupError(`There is no suite "${unknown}". The suites are ${allSuites.join(', ')}.`);
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new SetupError(`There is no file ${missing}.`);

  const scriptSuites = chosen.filter((suite) => suite !== 'engine');
  if (scriptSuites.length + files.length > 0)
    await buildPackage({ quick, types: scriptSuites.length > 0 || files.some((file) => readsTypes.test(file)) });
  const enginePassed = !chosen.includes('engine') || (await engineTestsPass());
  const outcomes = scriptSuites.flatMap((suite) => suites[suite].map((each) => runPasses(suite, each, options)));
  if (files.length > 0) outcomes.push(filesPass(files, options));
  if (!enginePassed) throw new SetupError("The engine's tests failed; their report is above.");
  if (!outcomes.every(Boolean)) process.exitCode = 1;
});
