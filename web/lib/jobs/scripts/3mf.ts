import glue from '#glue/3mf';
import type { ExchangeApi } from '../../native/api.js';
import { reader } from '../readers/reader.js';
import { serve } from '../serve.js';

interface ThreeMfApi extends ExchangeApi {
  read3mf(inMetres: number): void;
}

export const script = serve({
  '3mf': reader<ThreeMfApi>(glue, ({ formats, inMetres }, bytes) => {
    formats.sendBytes(bytes);
    formats.api.read3mf(Number(inMetres));
    return formats.receiveWritten();
  }),
});
