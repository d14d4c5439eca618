import { render } from 'preact';
import { App } from './app.js';
import { listenForKeys } from './model/keys.js';
import { Viewer } from './model/viewer.js';

const viewer = new Viewer();
render(<App viewer={viewer} />, document.body);
listenForKeys(viewer);
await viewer.start();
