// Scenes that WebGL2 and the CPU must draw alike. `compareRenderers` runs in the browser.
const camera = '<camera position="0 3 8" target="0 .5 0"/>';
const lights = `
  <light type="directional" position="-3 6 5" ambient=".1 .1 .15" diffuse=".5 .5 .4"/>
  <light position="3 2 2" diffuse=".8 .3 .2" range="7" attenuation="1 .1 .02"/>
  <light type="spot" position="0 6 1" angle="25" softness=".5" diffuse=".2 .4 .8"/>
  <light type="hemisphere" diffuse=".1 .15 .2" ground=".1 .05 0"/>`;
const shapes = (material = '') => `
  <material id="m" ${material}/>
  <plane size="12" color="#999" material="m"/>
  <sphere position="-2.4 1 0" segments="12" rings="8" color="tomato" material="m"/>
  <cube position="0 1 -1" rotation="0 30 0" scale="-1 1 1" texture="textures/crate.png" material="m"/>
  <torus position="2.4 1 0" rotation="60 0 0" scale="1 1.5 .8" color="skyblue" material="m"/>`;
const scene = (content, attributes = '') => `<scene ${attributes}>${camera}${content}</scene>`;
const many = (count, make) =>
  Array.from({ length: count }, (_, i) => make(i, (i % 15) - 7, Math.floor(i / 15) - 8)).join('');

export const cases = {
  ...Object.fromEntries(
    ['unlit', 'flat', 'gouraud', 'phong', 'blinn', 'toon', 'pbr'].map((model) => [
      model,
      scene(lights + shapes(`model="${model}" specular="#888"`)),
    ]),
  ),
  shadows: scene(lights.replaceAll('<light', '<light shadows="true"') + shapes(), 'shadowResolution="512"'),
  // More than get code of their own, and more than the atlas holds at full size.
  'many shadows': scene(
    shapes('model="pbr"') +
      many(
        12,
        (i, x) =>
          `<light type="${['point', 'spot', 'directional'][i % 3]}" position="${x} 5 ${i % 4}" intensity=".1" shadows="true"/>`,
      ) +
      lights,
    'shadowResolution="512"',
  ),
  // The CPU tries every light at every pixel, so this holds the clusters to account.
  clusters: scene(
    shapes() +
      many(
        270,
        (i, x, z) =>
          `<light position="${x * 0.8} ${0.3 + (i % 4) * 0.6} ${z}" range="${1 + (i % 3) * 0.6}" diffuse="hsl(${i * 47} 80% 30%)"/>`,
      ),
  ),
  'many meshes': scene(
    lights +
      many(
        150,
        (i, x, z) =>
          `<cylinder position="${x * 0.6} 0 ${z * 0.6 + 2}" scale=".25" segments="${3 + (i % 20)}" color="hsl(${i * 31} 70% 60%)"/>`,
      ),
  ),
  'an environment': scene(
    shapes('model="pbr" metallic=".7" roughness=".3"'),
    'environment="skies/evening.hdr" sky="skies/evening.hdr" toneMapping="filmic" exposure="1.3" environmentRotation="70"',
  ),
  maps: scene(
    lights +
      shapes(
        'normalMap="textures/bricks-normal.png" layer1="textures/planet.png" layer1Blend="multiply" topFace="textures/bricks.png"',
      ),
  ),
  'glass and fog': scene(
    lights + shapes('opacity=".6" doubleSided="true"').replace(/<torus.*/, ''),
    'fog="exponential" fogDensity=".08"',
  ),
  marks:
    scene(`<lines positions="-3 0 0 3 2 -4 3 2 -4 0 0 20" width="9" color="gold"/><points positions="0 2 0 -2 1 1" size="8"/>
    <sprite texture="textures/crate.png" position="-2 2 0" size="2 1"/><label text="Ab" position="2 0 0" size="40" inPixels="true"/>`),
  'a camera as a texture': scene(
    `${lights}${shapes()}<camera id="eye" position="6 4 5"/><sprite position="0 2 2" size="2"><texture src="camera:eye" resolution="64"/></sprite>`,
  ),
  'skins and morphs': scene(
    `<light type="directional" position="-3 6 5" ambient=".3 .3 .3" shadows="true"/><plane size="12" color="#999"/>
    <material id="wire" wireframe="true" wireframeWidth="2" model="unlit"/>
    <model src="models/humanoid.glb" position="-2.5 0 1" scale="2"><play clip="kick" time=".4"/></model>
    <model src="models/humanoid.glb" position="0 -5.4 5" scale="-4 4 4"><morph name="smile" weight="1"/><play clip="hit" time=".1"/></model>
    <model src="models/humanoid.glb" position="2.5 0 1" scale="2"><play clip="run" time=".2"/><override part="suit" material="wire"/></model>`,
    'shadowResolution="512"',
  ),
  'no anti-aliasing': scene(lights + shapes(), 'antialias="false"'),
};

/** The mean difference of a channel, from 0 to 255, and the share of pixels that plainly differ, lone ones apart. */
export function compare(a, b, width) {
  let sum = 0;
  const differs = Array.from({ length: a.length / 4 }, (_, pixel) => {
    const gaps = [0, 1, 2].map((channel) => Math.abs(a[pixel * 4 + channel] - b[pixel * 4 + channel]));
    sum += gaps[0] + gaps[1] + gaps[2];
    return Math.max(...gaps) > 24;
  });
  const inPatches = differs.filter((is, i) => is && differs[i + 1] && differs[i + width]).length;
  return { mean: sum / (differs.length * 3), patches: inPatches / differs.length };
}

export const agrees = ({ mean, patches }) => mean <= 0.6 && patches <= 0.001;

export async function compareRenderers() {
  const { init, renderPixels, XMLReader } = await import('fwgl');
  await init();
  const [width, height] = [240, 160];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const painter = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  const results = {};
  let previous;
  for (const [name, xml] of Object.entries(cases)) {
    const loaded = await new XMLReader().parseText(xml, '/scenes/');
    await loaded.ready();
    loaded.draw(canvas);
    painter.drawImage(canvas, 0, 0);
    const { data } = await renderPixels(loaded, { width, height });
    const onGpu = painter.getImageData(0, 0, width, height).data;
    const gl = canvas.getContext('webgl2');
    results[name] = {
      ...compare(onGpu, data, width),
      isClean: gl?.getError() === 0 && loaded.warnings.length === 0,
      // Against the case before, which shows that the comparison can fail.
      isDistinct: !previous || !agrees(compare(onGpu, previous, width)),
    };
    previous = data;
  }
  return results;
}
