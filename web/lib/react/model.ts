import {
  FwglError,
  type GraphicOptions,
  type Material,
  type MaterialOptions,
  type Model as ModelNode,
  type ModelOptions,
  type NodeOptions,
} from 'fwgl';
import { useParent } from './binding.js';
import { type ModelFile, modelFilesOf } from './model-files.js';
import { ModelMaterials } from './model-materials.js';
import { ModelParts } from './model-parts.js';
import { component, type NodeComponent, type NodeProps, useNode } from './node-component.js';
import { AdoptingBinding } from './primitive.js';
import { isSame, noProps, type Props, pick } from './props.js';
import { isAlive, type Parent } from './root.js';

/**
 * The props of {@link Model}, beside those that every node has.
 * @public
 */
export interface ModelPropOptions
  extends NodeOptions,
    Pick<ModelOptions, 'units' | 'scene' | 'resolve' | 'waitForTextures' | 'onProgress'> {
  /** The URL of any file that `loadModel` reads. */
  src: string | URL;
  /** Which of its material variants it shows. By default, none. */
  variant?: string | null;
  /** Changes to its materials, or materials to take their place, by name. They affect no other `<Model>`. */
  materials?: Record<string, MaterialOptions | Material | null | undefined>;
  /** Properties for the nodes inside it, by their ids, such as `{ Door: { visible: false } }`. */
  parts?: Record<string, GraphicOptions | null | undefined>;
  /** The name of a clip to loop. A change fades from one to the next. */
  animation?: string | null;
}

const loadProps = ['units', 'scene', 'resolve', 'waitForTextures', 'onProgress'];
const ownProps = /* @__PURE__ */ new Set(
  ['src', 'file', 'variant', 'materials', 'parts', 'animation'].concat(loadProps),
);
const fadeSeconds = 0.25;

class ModelBinding extends AdoptingBinding<ModelNode> {
  #file: ModelFile | undefined;
  #materials: ModelMaterials | undefined;
  #parts: ModelParts | undefined;

  override update(props: Props): void {
    const file = props.file as ModelFile;
    file.isAwaited = false;
    // A failure is thrown from here and not from the render, which React repeats. So it is seen once, and a later
    // mount can try again.
    if (!file.model) {
      modelFilesOf(this.root).forget(file);
      throw file.error;
    }
    const [oldNode, oldProps] = [this.node, this.props];
    super.update(props);
    const { node } = this;
    if (!isAlive(node)) return;
    const before = node === oldNode ? oldProps : noProps;
    const hasChanged = (name: string) => !isSame(before[name] ?? null, props[name] ?? null);
    if (hasChanged('variant')) {
      this.#materials?.restore();
      node.variant = (props.variant as string | undefined) ?? file.model.variant;
    }
    if (hasChanged('materials') || (hasChanged('variant') && props.materials))
      this.#materials?.apply(props.materials ?? noProps);
    if (hasChanged('parts')) this.#parts?.apply(props.parts ?? noProps);
    if (!hasChanged('animation')) return;
    if (props.animation == null) node.stop(fadeSeconds);
    else node.play(props.animation as string, { fade: before.animation == null ? 0 : fadeSeconds });
  }

  override dispose(): void {
    super.dispose();
    this.#hold(undefined);
  }

  protected override isOwnProp(name: string): boolean {
    return ownProps.has(name) || super.isOwnProp(name);
  }

  protected createNode(): ModelNode {
    const file = this.props.file as ModelFile;
    const node = (file.model as ModelNode).clone();
    try {
      this.adopt(node);
    } catch (error) {
      node.dispose();
      throw error;
    }
    this.#hold(file);
    const inside = node.findAll();
    this.#materials = new ModelMaterials(file.model as ModelNode, inside);
    this.#parts = new ModelParts(inside);
    return node;
  }

  protected needsNewNode(): boolean {
    return this.props.file !== this.#file;
  }

  #hold(file: ModelFile | undefined): void {
    if (file) file.users++;
    if (this.#file) modelFilesOf(this.root).release(this.#file);
    this.#file = file;
  }
}

const bind = (parent: Parent) => new ModelBinding(parent);

/**
 * A model from a file. It suspends until the file and its textures have loaded, and a failure goes to the nearest error
 * boundary. A scene loads each file once, however many components show it.
 * @public
 */
export const Model: NodeComponent<ModelNode, ModelPropOptions> = /* @__PURE__ */ component<
  ModelNode,
  NodeProps<ModelPropOptions>
>('Model', (props, ref) => {
  const parent = useParent('<Model>');
  const { src } = props;
  if (typeof src !== 'string' && !(src instanceof URL))
    throw new FwglError('INVALID_ARGUMENT', '<Model> needs the URL of a file, as in src="lamp.glb".');
  const options = pick(props, (name) => loadProps.includes(name));
  const file = modelFilesOf(parent.root).request(src, options);
  if (file.pending) throw file.pending;
  return useNode(parent, bind, { ...props, file }, ref);
});
