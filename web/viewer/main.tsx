import { init } from 'fwgl';
import { render } from 'preact';
import { App } from './app.js';
import { loadStrings } from './language.js';
import { listenForKeys } from './model/keys.js';
import { Viewer } from './model/viewer.js';
import { loadXmlParser } from './source/tags.js';

const viewer = new Viewer();
// The engine downloads alongside the translations. If that fails, opening the scene reports it.
init().catch(() => {});
await loadStrings().catch(console.warn);
render(<App viewer={viewer} />, document.body);
listenForKeys(viewer);
await viewer.start();
// Saving needs it, and must work once the server has stopped.
loadXmlParser().catch(console.warn);
