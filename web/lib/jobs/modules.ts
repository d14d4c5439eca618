// The standalone modules. Each NAME is fwgl-NAME.wasm, with fwgl-NAME.js, which is built from scripts/NAME.ts.
import { packagedWasm, standalone } from '../native/standalone.js';
import { once } from '../native/wasm.js';
import { defineModule } from './job-module.js';

const packagedFormats = /* @__PURE__ */ packagedWasm('formats', () => new URL('./fwgl-formats.wasm', import.meta.url));

export const formatsModule = /* @__PURE__ */ defineModule(
  () => import('#job/formats'),
  () => new URL('./fwgl-formats.js', import.meta.url),
  () => (standalone.compileFormats ?? packagedFormats)(),
);

const gltfAlone = /* @__PURE__ */ defineModule(
  () => import('#job/gltf'),
  () => new URL('./fwgl-gltf.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('gltf', () => new URL('./fwgl-gltf.wasm', import.meta.url)),
);

const gltfOrFormats = /* @__PURE__ */ once(() => gltfAlone().catch(formatsModule));

/** The smaller fwgl-gltf.wasm, unless the site lacks that, or the program has given fwgl-formats.wasm. */
export const gltfModule: typeof gltfAlone = () => (standalone.compileFormats ? formatsModule() : gltfOrFormats());

export const dracoModule = /* @__PURE__ */ defineModule(
  () => import('#job/draco'),
  () => new URL('./fwgl-draco.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('draco', () => new URL('./fwgl-draco.wasm', import.meta.url)),
);
