import glue from '#glue/webp';
import { decodeImage } from '../images/pixels.js';
import { withSharedInstance } from '../job.js';
import { serve } from '../serve.js';

export const script = serve({ decodeImage: withSharedInstance(glue, decodeImage) });
