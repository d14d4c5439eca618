// The package's types, and the listing of its public API.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flattenDeclarations } from './declarations.mjs';
import { fingerprint, resultOf } from './results.mjs';
import { root, runPackage, SetupError } from './shell.mjs';
import { systems } from './systems.mjs';

/** The listing of what has been built, which a test compares with the one that is checked in. */
export const builtListing = join(root, 'build/api/fwgl.api.md');
export const checkedInListing = join(root, 'docs/fwgl.api.md');

/** A folder in which `fwgl` is another package, so that declarations import its classes instead of copying them. */
export const types = join(root, 'build/types');

/** @param {string} declarations */
function installEngineTypes(declarations) {
  const installed = join(types, 'node_modules/fwgl');
  cpSync(declarations, join(installed, 'index.d.ts'));
  writeFileSync(
    join(installed, 'package.json'),
    '{ "name": "fwgl", "version": "0.0.0", "type": "module", "exports": "./index.js" }',
  );
  writeFileSync(join(types, 'package.json'), '{ "type": "module" }');
}

/**
 * Writes an entry point's declarations in dist as one file, and gives the listing of them.
 * @param {string} name
 * @param {string} entry
 * @param {string} inputs A hash of the declarations that it can reach.
 */
async function rollUp(name, entry, inputs) {
  const tools = fingerprint(['package-lock.json', 'scripts/lib/types.mjs']);
  const result = await resultOf('types', [name, inputs, tools], (folder) =>
    extract(join(types, entry), {
      dtsRollup: { enabled: true, untrimmedFilePath: join(folder, `${name}.d.ts`) },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFolder: folder,
        reportTempFolder: join(root, 'build/api-draft'),
        reportFileName: name,
      },
    }),
  );
  cpSync(join(result, `${name}.d.ts`), join(root, `dist/${name}.d.ts`));
  return readFileSync(join(result, `${name}.api.md`), 'utf8');
}

export async function writeTypes() {
  rmSync(types, { recursive: true, force: true });
  runPackage('tsc', ['-p', 'web/lib/tsconfig.json', '--outDir', types]);
  flattenDeclarations(types);
  const ofImport = readFileSync(join(types, 'import/index.d.ts'), 'utf8');
  writeFileSync(join(root, 'dist/fwgl-import.d.ts'), ofImport.replace("'fwgl'", "'./fwgl.js'"));

  const inputs = fingerprint([types]);
  let listing = await rollUp('fwgl', 'index.d.ts', inputs);
  installEngineTypes(join(root, 'dist/fwgl.d.ts'));
  for (const name of ['math', 'react', ...systems]) {
    const own = await rollUp(`fwgl-${name}`, `${name}/index.d.ts`, inputs);
    listing += `\n## "fwgl/${name}"\n\n${own.slice(own.indexOf('```'))}`;
  }
  mkdirSync(join(builtListing, '..'), { recursive: true });
  writeFileSync(builtListing, listing);
}

/** They need the library's to be written. */
export function writeElementTypes() {
  const folder = join(root, 'build/element-types');
  runPackage('tsc', ['-p', 'web/element/tsconfig.json', '--outDir', folder]);
  const files = [
    join(folder, 'element/index.d.ts'),
    join(folder, 'element/types.d.ts'),
    join(root, 'web/element/jsx.d.ts'),
  ];
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  // API Extractor would drop the global and module augmentations, so the files are joined under one import.
  const imports = /^import type \{([^}]*)\} from '(.*)';\n/gm;
  const fromEngine = texts.flatMap((text) =>
    [...text.matchAll(imports)].flatMap(([, names, from]) => (from === 'fwgl' ? (names.match(/\w+/g) ?? []) : [])),
  );
  const joined = texts.map((text) => text.replace(imports, '')).join('');
  writeFileSync(
    join(root, 'dist/fwgl-element.d.ts'),
    `import type { ${[...new Set(fromEngine)].join(', ')} } from './fwgl.js';\n${joined}`,
  );
}

/**
 * Runs API Extractor on a file of declarations.
 * @param {string} entry
 * @param {Partial<import('@microsoft/api-extractor').IConfigFile>} outputs
 */
export async function extract(entry, outputs) {
  const { Extractor, ExtractorConfig } = await import('@microsoft/api-extractor');
  const level = (/** @type {string} */ logLevel) => /** @type {any} */ ({ logLevel, addToApiReportFile: false });
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          // Private parts mention Jolt's types, which do not check. tests/install checks what is published.
          compilerOptions: { lib: ['es2023', 'dom'], types: [], module: 'nodenext', skipLibCheck: true },
          files: [entry],
        },
      },
      ...outputs,
      messages: {
        compilerMessageReporting: { default: level('error') },
        tsdocMessageReporting: { default: level('error') },
        // Base classes appear in the types without being exports, each of which is a promise for ever.
        extractorMessageReporting: {
          default: level('error'),
          'ae-forgotten-export': level('none'),
          'ae-undocumented': level('none'),
          'ae-missing-release-tag': level('none'),
          'ae-unresolved-link': level('none'),
        },
      },
    },
  });
  /** @type {string[]} */
  const problems = [];
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => {
      message.handled = true;
      if (message.logLevel === 'error') problems.push(message.formatMessageWithLocation(root));
    },
  });
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
}
