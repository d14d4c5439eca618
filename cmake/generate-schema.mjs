// Writes the C++ that follows from engine/schema in the folder that it is given.
import { writeCpp } from '../scripts/lib/schema/cpp.mjs';
import { readSchema } from '../scripts/lib/schema/read.mjs';

writeCpp(await readSchema(), process.argv[2]);
