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
  { name: 'Textures and shaders', url: 'scenes/surfaces.xml' },
  { name: 'Figure (lines, labels)', url: 'scenes/figure.xml' },
];

export const sampleTextures: SceneEntry[] = [
  { name: 'Crate', url: 'scenes/textures/crate.png' },
  { name: 'Bricks', url: 'scenes/textures/bricks.png' },
  { name: 'Tiles', url: 'scenes/textures/tiles.png' },
  { name: 'Planet', url: 'scenes/textures/planet.png' },
];
