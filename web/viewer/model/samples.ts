// Their names are keys of strings.xml.
import type { SceneEntry } from '../../shared/project-listing.js';

export const sampleScenes: SceneEntry[] = [
  { name: 'Crates', url: 'scenes/crates.xml' },
  { name: 'Shapes and materials', url: 'scenes/shapes.xml' },
  { name: 'Sun, planet and moon', url: 'scenes/orbits.xml' },
  { name: 'Workshop (include, overrides)', url: 'scenes/workshop.xml' },
  { name: 'Desk lamp (V-ART, OBJ)', url: 'scenes/lamp.xml' },
  { name: 'Dojo (characters, controllers)', url: 'scenes/dojo.xml' },
  { name: 'Robot arm (V-ART action)', url: 'scenes/workcell.xml' },
  { name: 'Lighting models', url: 'scenes/lighting.xml' },
  { name: 'Evening (PBR, shadows, sky)', url: 'scenes/evening.xml' },
  { name: 'Glass, paint and velvet', url: 'scenes/materials.xml' },
  { name: 'Chess under neon', url: 'scenes/showcase.xml' },
  { name: 'Textures and shaders', url: 'scenes/surfaces.xml' },
  { name: 'Figure (lines, labels)', url: 'scenes/figure.xml' },
  { name: 'Physics', url: 'scenes/physics.xml' },
  { name: 'Campfire (particles)', url: 'scenes/campfire.xml' },
  { name: 'Breaking wave', url: 'scenes/wave.xml' },
  { name: 'Stealth, level 1', url: 'games/stealth/levels/1.xml' },
  { name: 'Stealth, level 2', url: 'games/stealth/levels/2.xml' },
  { name: 'Stealth, level 3', url: 'games/stealth/levels/3.xml' },
];

export const lessonScenes: SceneEntry[] = [
  { name: '1. Hierarchy', url: 'scenes/lessons/hierarchy.xml' },
  { name: '2. Order of transforms', url: 'scenes/lessons/order.xml' },
  { name: '3. Camera', url: 'scenes/lessons/camera.xml' },
  { name: '4. Light', url: 'scenes/lessons/light.xml' },
  { name: '5. Textures', url: 'scenes/lessons/textures.xml' },
];

export const emptyScene = `<scene version="1" background="#202428">
  <camera id="camera" position="6 5 10" target="0 0 0"/>
  <light id="light" position="4 9 7" ambient=".4 .4 .4" diffuse=".75 .75 .75" specular=".25 .25 .25"/>
</scene>
`;

export const sampleTextures: SceneEntry[] = [
  { name: 'Crate', url: 'scenes/textures/crate.png' },
  { name: 'Bricks', url: 'scenes/textures/bricks.png' },
  { name: 'Tiles', url: 'scenes/textures/tiles.png' },
  { name: 'Planet', url: 'scenes/textures/planet.png' },
];
