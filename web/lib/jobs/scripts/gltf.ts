import glue from '#glue/gltf';
import { readGltf } from '../readers/gltf.js';
import { reader } from '../readers/reader.js';
import { serve } from '../serve.js';

export const script = serve({ gltf: reader(glue, readGltf) });
