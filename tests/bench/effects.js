// Bloom, ambient occlusion and an outline together: three properties in FWGL, against three.js with the `postprocessing`
// library and N8AO.
import { frameScenes } from './frame-scenes.js';
import { byMeanDifference } from './likeness.js';
import { match } from './match.js';

const furniture = frameScenes.room().objects.filter(({ isWall, sway }) => !isWall && !sway);

/** The peer has its two ways to antialias: MSAA, as FWGL does, and SMAA, which N8AO recommends. The quicker one counts. */
export const effects = {
  name: 'effects',
  title: 'Bloom, ambient occlusion and an outline, on a floor with 24 shapes, in PBR, with the camera moving',
  entrants: [
    { name: 'FWGL', file: 'fwgl-frames', entry: 'build' },
    { name: 'three.js, SMAA', file: 'three-effects', entry: 'withSmaa', tuned: true, isRival: true },
    { name: 'three.js, MSAA', file: 'three-effects', entry: 'withMsaa', tuned: true },
  ],
  // The two engines' algorithms differ. With no effects at all, FWGL's picture is further off than this.
  likeness: byMeanDifference(5.5),
  task: {
    scene: {
      ...frameScenes.room(),
      width: 1280,
      height: 720,
      eye: [1.5, 3.2, 6],
      target: [0, 0.3, -1.5],
      sway: [0.3, 0, 0],
      ambient: 0.55,
      sun: { position: [4, 6, 3], color: [0.25, 0.25, 0.25], shadows: false },
      lamps: [],
      effects: { bloom: 0.6, outline: [1, 0.85, 0] },
      objects: [
        ...furniture.map((object, i) => ({
          ...object,
          emissiveStrength: object.shape === 'sphere' && i % 8 === 3 ? 4 : 0,
          isOutlined: i === 20,
        })),
        { shape: 'cube', position: [0, -0.1, 0], scale: [12, 0.1, 6], color: [0.7, 0.7, 0.7], isWall: true },
        { shape: 'cube', position: [0, 3, -5.4], scale: [12, 3, 0.1], color: [0.7, 0.7, 0.7], isWall: true },
      ],
    },
  },
};

export const raceEffects = (arena, options) => match(arena, options, effects);
