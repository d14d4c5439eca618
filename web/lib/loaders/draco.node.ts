import { useNode } from '../platform.node.js';

export * from './draco.js';

useNode();
