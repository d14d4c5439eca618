import { installHints } from './hints/install.js';
import { useNode } from './platform.node.js';

export * from './index.js';

useNode();
installHints();
