// Scenes for both renderers, each seen by an orthographic camera 4 units high on black, with the colours that points of
// the picture must have. There is no light unless a scene has one, so colours show as they are.
import { PNG } from 'pngjs';

const png = new PNG({ width: 1, height: 1 });
png.data.set([200, 100, 40, 255]);
const image = `data:image/png;base64,${PNG.sync.write(png).toString('base64')}`;
const [black, white, red, blue] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 0, 255],
];
const sun = '<light type="directional" position="1 0 1" specular="black" shadows="true" shadowSoftness="0"/>';
const wall = '<cube size="4 4 0.01" position="0 0 -1"/>';
/** Its shadow falls one unit to its left. */
const caster = 'size="0.8 2 0.01" position="0.5 0 0"';
/** 255 cos 45. */
const lit = [180, 180, 180];

/** @type {Record<string, { content: string, colors: [number, number, number[]][], draws?: number }>} */
export const styleCases = {
  'opacities multiply down the graph': {
    content: `<group opacity="0.5"><cube size="1" position="-1 0 0"/>
      <cube size="1" position="1 0 0" opacity="0.8" color="rgb(255 0 0 / 0.5)"/></group><cube size="0.5"/>`,
    colors: [
      [-1, 0, [128, 128, 128]],
      [1, 0, [51, 0, 0]],
      [0, 0, white],
    ],
  },
  "a tint multiplies one object's colour": {
    content: '<cube size="1" color="#ff8040" tint="#8080ff"><cube size="0.5" position="1 0 0"/></cube>',
    colors: [
      [0, 0, [128, 64, 64]],
      [1, 0, white],
    ],
    draws: 1,
  },
  "a tint multiplies one object's texture": {
    content: `<texture id="t" src="${image}"/><cube size="1" texture="#t" tint="rgb(255 51 128)"/>
      <cube size="0.5" position="1 0 0" texture="#t"/>`,
    colors: [
      [0, 0, [200, 20, 20]],
      [1, 0, [200, 100, 40]],
    ],
    draws: 1,
  },
  'what is on top hides nearer things, and keeps its own depth order': {
    content: `<cube size="3 3 1" color="lime"/><sprite size="3" position="0 0 2" color="rgb(0 255 0 / 0.5)"/>
      <group onTop="true" position="0 0 -5"><cube size="1" color="red" position="0 0 1"/><sphere color="blue" position="0 0 -1"/>
      <cube size="0.4" color="white" opacity="0.2" position="1.2 1.2 0"/></group>`,
    colors: [
      [0, 0, red],
      [0.7, 0, blue],
      [1.2, 0, [0, 255, 0]],
      [1.2, 1.2, [51, 255, 51]],
    ],
  },
  'a camera leaves out other layers, with their descendants': {
    content: `<group layers="guides"><cube size="1"/><cube size="0.5" position="1 0 0" layers="guides default"/></group>`,
    colors: [
      [0, 0, black],
      [1, 0, white],
    ],
  },
  'a layer that is left out casts no shadow': {
    content: `${sun}${wall}<cube ${caster} layers="guides"/>`,
    colors: [[-0.5, 0, lit]],
  },
  'clipping planes are local, and add to those above': {
    content: `<group position="0.5 0 0" rotation="0 0 90" clipPlanes="0 0 0 0 1 0"><cube size="3" clipPlanes="1 0 0 -1 0 0"/></group>`,
    colors: [
      [0.3, 0, white],
      [0.7, 0, black],
      [0, 0.8, white],
      [0, 1.2, black],
    ],
  },
  'a mirrored node keeps the mirrored side': {
    content: '<cube scale="-1 1 1" clipPlanes="0 0 0 1 0 0"/>',
    colors: [
      [-0.5, 0, white],
      [0.5, 0, black],
    ],
  },
  'what is cut away casts no shadow': {
    content: `${sun}${wall}<cube ${caster} clipPlanes="0 0 0 0 1 0"/>`,
    colors: [
      [-0.5, 0.5, black],
      [-0.5, -0.5, lit],
    ],
  },
  'discs have sizes of their own': {
    content: '<points positions="-1 0 0 1 0 0" sizes="18 6" shape="disc"/>',
    colors: [
      [-1.7, 0, white],
      [-1.75, 0.75, black],
      [1.1, 0, white],
      [1.5, 0, black],
    ],
  },
  'dashes are in pixels, and go on around a corner': {
    // The corner is 22 pixels along, so the next dash runs from 2 to 8 pixels above it.
    content: `<lines positions="-1.2 -1 0 1 -1 0 1 1.5 0" joined="true" width="2" dash="6 6"/>
      <lines positions="-1.2 -1 0 1 -1 0 1 1.5 0" position="0 -0.6 0" joined="true" width="2" dash="6 6" dashOffset="6" scale="1 0 1"/>`,
    colors: [
      [-0.95, -1, white],
      [-0.35, -1, black],
      [0.25, -1, white],
      [1, -0.85, black],
      [1, -0.45, white],
      [1, 0.15, black],
      [-0.95, -0.6, black],
      [-0.35, -0.6, white],
    ],
    draws: 1,
  },
  'joined lines are a polyline': {
    content: '<lines positions="-1 -1 0 1 -1 0 1 1 0" joined="true" width="4"/>',
    colors: [
      [0, -1, white],
      [1, 0, white],
      [0, 0, black],
    ],
  },
};
