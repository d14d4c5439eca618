import { FwglError, inPlace, within } from '../errors.js';
import { checkStarted, engine, native } from '../native/engine.js';
import { encodeText } from '../native/exchange.js';
import { startFormats } from '../native/formats.js';
import { adopt } from '../scene/branch.js';
import type { Model } from '../scene/loaded-nodes.js';
import { carryWarnings } from '../scene/scene-state.js';
import { Load, type LoadOptions, locate, nameOf, resolve } from './files.js';
import { discard, type Loaded, receiveLoaded, startTextures } from './loaded.js';
import { toUtf8 } from './text.js';

/** A model as the formats module packs it, with nothing of it in the engine yet. */
export interface PackedModel {
  url: URL;
  bytes: Uint8Array;
  warnings: FwglError[];
}

const otherFormats = /\.(gltf|glb|stl|ply|fbx|dae|3ds|blend|usdz?|x|lwo|b3d|ms3d|md2|x3d|wrl|step|zip)$/i;

export async function readModel(url: URL, load: Load): Promise<PackedModel> {
  const name = nameOf(url);
  const extension = url.pathname.match(otherFormats)?.[0];
  if (extension)
    throw new FwglError('UNSUPPORTED_FORMAT', `${name}: ${extension} files cannot be read. Export the model as OBJ.`);

  const [formats, text] = await Promise.all([startFormats(), load.read(url)]);
  const paths = inPlace(name, () => {
    formats.sendBytes(toUtf8(text));
    formats.api.startObj();
    const answer = formats.receive();
    return answer.rest(() => answer.text());
  });
  const libraries = await Promise.allSettled(
    paths.map(async (path) => toUtf8(await load.read(resolve(path, url, true)))),
  );
  load.checkAborted();

  return inPlace(name, () => {
    const warnings: FwglError[] = [];
    libraries.forEach((library, index) => {
      if (library.status === 'fulfilled') {
        formats.sendBytes(library.value);
        formats.api.addMtl(index);
      } else if (library.reason instanceof FwglError) {
        warnings.push(new FwglError(library.reason.code, `Its materials are missing. ${library.reason.message}`));
      } else {
        throw library.reason;
      }
    });
    formats.api.finishObj(Number(warnings.length === 0));
    const answer = formats.receive();
    const bytes = formats.bytesAt(answer.number(), answer.number());
    return { url, bytes, warnings: [...warnings, ...answer.warnings()].map((warning) => within(name, warning)) };
  });
}

/** Makes its nodes, and starts its textures on their way. */
export function buildModel(packed: PackedModel, source: string, forVart: boolean): Loaded {
  return inPlace(nameOf(packed.url), () => {
    const sourceBytes = encodeText(source);
    engine.sendBytes(sourceBytes, packed.bytes);
    native.buildModel(sourceBytes.length, Number(forVart));
    const loaded = receiveLoaded();
    try {
      startTextures(loaded, packed.url, true);
    } catch (error) {
      discard(loaded);
      throw error;
    }
    return loaded;
  });
}

/**
 * Loads an OBJ file, with its MTL files, as a node to add to a scene. Its textures go on loading afterwards.
 * A missing MTL file is not a failure, but a warning of the scene that the model is added to.
 * @param url - In Node, a path serves too.
 * @public
 */
export async function loadModel(url: string | URL, options?: LoadOptions): Promise<Model> {
  checkStarted();
  const packed = await readModel(locate(url), new Load(options));
  const model = adopt<Model>(buildModel(packed, String(url), false).root);
  carryWarnings(model, packed.warnings);
  return model;
}
