// How a model's own lights are metered, and how the viewer saves an exposure that replaces the metered one.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, XMLReader, XMLWriter } from 'fwgl';
import { root } from '../../scripts/lib/shell.mjs';
import { folderWith } from '../support/expect.js';
import { importSources } from '../support/game-sources.js';
import { litBall } from '../support/lit-ball.js';

const contents = ['shared/exposure', 'viewer/model/preview-lighting', 'viewer/source/tags']
  .map((name) => `export * from './web/${name}.ts';`)
  .join('');
const { loadXmlParser, meteredExposure, PreviewLighting, statesExposure } = await importSources({
  stdin: { contents, resolveDir: root },
});
await Promise.all([init(), loadXmlParser()]);

const folder = folderWith({ 'lit.glb': litBall() });
const parse = (xml) => new XMLReader().parseText(xml, join(folder, 'scene.xml'));

test('a room is metered by the inverse square law, with no ray cast and with no regard to what is unlit', async () => {
  const lamp =
    '<light position="0 0 0" intensity="1000" attenuation="0 0 1" diffuseColor="white" ambientColor="black"/>';
  const room = '<cube size="1" scale="10"><material model="pbr" doubleSided="true"/></cube>';
  const bulb = '<sphere scale=".1"><material model="unlit"/></sphere><points positions="0 .1 0 .1 0 0"/>';
  const scene = await parse(`<scene>${lamp}${room}${bulb}</scene>`);
  scene.raycast = assert.fail;
  // The brightest tenth of each wall is a disc of area 10, whose centre is 5 from the lamp.
  const expected = (25 + 10 / Math.PI) / 1000;
  assert.ok(Math.abs(meteredExposure(scene) / expected - 1) < 0.1, `${meteredExposure(scene)}, not ${expected}`);
});

test('an exposure of 1 that the user has chosen is written, and so survives reopening', async () => {
  const open = async (xml) => {
    const scene = await parse(xml);
    const lighting = new PreviewLighting(scene, statesExposure(scene));
    const save = () => {
      lighting.refresh();
      const resume = lighting.suspend();
      const saved = lighting.withOwnExposure(new XMLWriter().write(scene));
      resume();
      return saved;
    };
    return { scene, save };
  };
  const fileWith = (attributes) => `<!-- <scene> --><scene${attributes}><model src="lit.glb"/><group/></scene>`;
  for (const xml of [fileWith(''), fileWith(' exposure="0.5"')]) {
    const { scene, save } = await open(xml);
    assert.ok(scene.exposure < 1);
    assert.equal(save(), xml);
    scene.exposure = 1;
    assert.deepEqual([save(), save()], Array(2).fill(fileWith(' exposure="1"')));
    assert.equal((await open(save())).scene.exposure, 1);
  }
});

test("only an attribute of the root element states a scene's exposure", async () => {
  const states = async (xml) => statesExposure(await parse(xml));
  assert.equal(await states(`<?xml version="1.0"?><SCENE\nEXPOSURE = '1'/>`), true);
  assert.equal(await states('<?note <scene exposure="1"> ?><scene><!-- <scene exposure="1"> --></scene>'), false);
  assert.deepEqual((await parse('<scene version="1" fog="none"/>')).fileAttributes, ['version', 'fog']);
});
