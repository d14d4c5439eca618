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

export const fbxModule = /* @__PURE__ */ defineModule(
  () => import('#job/fbx'),
  () => new URL('./fwgl-fbx.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('fbx', () => new URL('./fwgl-fbx.wasm', import.meta.url)),
);

export const dracoModule = /* @__PURE__ */ defineModule(
  () => import('#job/draco'),
  () => new URL('./fwgl-draco.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('draco', () => new URL('./fwgl-draco.wasm', import.meta.url)),
);

export const ktx2Module = /* @__PURE__ */ defineModule(
  () => import('#job/ktx2'),
  () => new URL('./fwgl-ktx2.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('ktx2', () => new URL('./fwgl-ktx2.wasm', import.meta.url)),
);

export const webpModule = /* @__PURE__ */ defineModule(
  () => import('#job/webp'),
  () => new URL('./fwgl-webp.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('webp', () => new URL('./fwgl-webp.wasm', import.meta.url)),
);

export const exrModule = /* @__PURE__ */ defineModule(
  () => import('#job/exr'),
  () => new URL('./fwgl-exr.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('exr', () => new URL('./fwgl-exr.wasm', import.meta.url)),
);

export const threeMfModule = /* @__PURE__ */ defineModule(
  () => import('#job/3mf'),
  () => new URL('./fwgl-3mf.js', import.meta.url),
  /* @__PURE__ */ packagedWasm('3mf', () => new URL('./fwgl-3mf.wasm', import.meta.url)),
);
