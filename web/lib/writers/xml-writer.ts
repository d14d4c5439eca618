import { wrongValue } from '../errors.js';
import { checkFileSize, locate } from '../files.js';
import { runCopy } from '../graph/plugins.js';
import { engine, native } from '../native/engine.js';
import { decodeText } from '../native/exchange.js';
import { requireAtStart } from '../native/parts.js';
import { Scene } from '../scene/scene.js';
import { reporterFor, type SaveOptions } from './report.js';

/**
 * Options for {@link XMLWriter.write}.
 * @public
 */
export interface WriteOptions extends SaveOptions {
  /**
   * Where the file will be stored, so that the URLs in it are made relative to there. By default it is where the scene
   * was read from, or else the page, or in Node the working folder.
   */
  baseUrl?: string | URL;
}

/**
 * Writes scenes as XML, in FWGL's own dialect.
 * @public
 */
export class XMLWriter {
  /** @internal */
  static readonly _part: string = /* @__PURE__ */ requireAtStart('xml-writer');

  /**
   * The scene as text, to be saved as UTF-8. A scene that was read from this dialect keeps its comments, order,
   * layout and unknown names: only what has changed is written anew.
   */
  write(scene: Scene, options: WriteOptions = {}): string {
    if (!((scene as unknown) instanceof Scene)) throw wrongValue("write's argument", 'a Scene', scene);
    const report = reporterFor(scene, options);
    const readFrom = scene._findBase?.() ?? locate('./');
    // The answer is read inside, since what follows the copying may call the engine.
    const [text, warnings] = runCopy(scene, () => {
      engine.sendText(`${readFrom}\0${options.baseUrl === undefined ? readFrom : locate(options.baseUrl)}`);
      native.writeXml(scene._handle, Number(options.baseUrl !== undefined));
      const { warnings, pieces } = engine.receiveWritten();
      try {
        checkFileSize('The scene as XML', pieces[0].length);
        return [decodeText(pieces[0]), warnings] as const;
      } finally {
        native.finishXml();
      }
    });
    report(warnings);
    return text;
  }
}
