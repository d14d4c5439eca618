export { startVision } from './module.js';
export { Vision, type VisionOptions } from './vision.js';
