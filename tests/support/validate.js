// Independent programs that judge what is written.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import validator from 'gltf-validator';
import { validateXML } from 'xmllint-wasm';

export async function assertValidGlb(bytes, name = '') {
  const { issues } = await validator.validateBytes(bytes);
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
    name,
  );
}

/** libxml2's complaints about these scenes, by the package's XSD. */
export async function schemaErrors(texts) {
  const schema = readFileSync(createRequire(import.meta.url).resolve('fwgl/fwgl.xsd'), 'utf8');
  const { errors } = await validateXML({
    xml: texts.map((contents, i) => ({ fileName: `${i}.xml`, contents })),
    schema,
    maxMemoryPages: 4096,
  });
  return errors.map(({ rawMessage }) => rawMessage).filter((message) => !/validates?$/.test(message));
}
