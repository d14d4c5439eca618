import { type Action, encodedActions } from '../animation/action.js';
import { loadAnimation } from '../animation/start.js';
import { withErrorContext } from '../errors.js';
import { locate, nameOf } from '../files.js';
import { engine, loadEnginePart, native } from '../native/engine.js';
import { toUtf8 } from '../text.js';
import { Load, type LoadOptions } from './load.js';

/**
 * Loads a V-ART action file, in any version of the format, for {@link Animatable.play}.
 * @param url - In Node, it may be a path.
 * @public
 */
export async function loadAction(url: string | URL, options?: LoadOptions): Promise<Action> {
  const file = locate(url);
  const { bytes } = await Load.run(options, async (load) => {
    const [fetched] = await load.waitFor(
      Promise.all([load.read(load.locate(file)), loadEnginePart('xml'), loadAnimation()]),
    );
    load.finish();
    return fetched;
  });
  return withErrorContext(nameOf(file), () => {
    engine.sendBytes(toUtf8(bytes));
    native.readAction();
    const encoded = engine.receive().text();
    engine.sendText(encoded);
    native.describeAction();
    const answer = engine.receive();
    const action = {
      name: answer.text(),
      duration: answer.number(),
      joints: [...new Set(answer.rest(() => answer.text()))],
    };
    encodedActions.set(action, encoded);
    return action;
  });
}
