// Generates JavaScript for a scene. Subtrees that constructors can build are written with them, and the rest stay XML.
import * as fwgl from 'fwgl';
import {
  jsonLiteral,
  literal,
  options,
  type Properties,
  quoted,
  settableNames,
  template,
} from './javascript-values.js';

type NodeFactory = new (options?: Properties) => fwgl.SceneNode;

const shapes =
  'Cube Plane Sphere Cylinder Cone Torus Capsule Tube Extrusion Lathe Arrow Axes Grid Mesh Lines Points Sprite Label';
const classes = new Map(`Camera Light Joint ${shapes}`.split(' ').map((name) => [name.toLowerCase(), name]));
classes.set('group', 'SceneNode');
const lists = ['positions', 'indices', 'normals', 'uvs', 'secondUvs', 'colors', 'sizes'];
const reserved = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield document init loadModel scene`.split(
    /\s+/,
  ),
);

const tagOf = (element: Element): string => element.localName.toLowerCase();
const isModel = (element: Element): boolean => /^(model|include)$/.test(tagOf(element));
const isNode = (element: Element): boolean => classes.has(tagOf(element)) || isModel(element);
const isDefinition = (element: Element): boolean => /^(material|texture|dof)$/.test(tagOf(element));
const nodesIn = (element: Element): Element[] => [...element.children].filter(isNode);
const attributeOf = (element: Element, name: string): string | undefined =>
  [...element.attributes].find((each) => each.name.toLowerCase() === name.toLowerCase())?.value;

function listsOf(element: Element): [string, number[]][] {
  return lists.flatMap((name) => {
    const text = attributeOf(element, name);
    return text === undefined ? [] : [[name, (text.match(/\S+/g) ?? []).map(Number)] as [string, number[]]];
  });
}

function canConstruct(element: Element, node: fwgl.SceneNode): boolean {
  const has = (name: string) => attributeOf(element, name) !== undefined;
  if (has('geometry') || has('vertices') || (has('matrix') && /camera|light|joint/.test(tagOf(element)))) return false;
  if (isModel(element)) return element.children.length === 0;
  if (node instanceof fwgl.GraphicObject && node.material?.shader) return false;
  if (/^(mesh|lines|points)$/.test(tagOf(element)) && !has('positions')) return false;
  if (listsOf(element).some(([, numbers]) => numbers.length === 0 || numbers.some(Number.isNaN))) return false;
  const [inner, children] = [nodesIn(element), node.objects];
  return (
    [...element.children].every((child) => isNode(child) || isDefinition(child)) &&
    inner.length === children.length &&
    inner.every((child, at) => canConstruct(child, children[at]))
  );
}

class CodeGenerator {
  readonly imports = new Set(['init']);
  readonly lines: string[] = [];
  readonly #names = new Map<object, string>();
  readonly #counts = new Map<string, number>();

  nameOf(object: object, wanted: string, kind: string): string {
    const known = this.#names.get(object);
    if (known) return known;
    const words =
      wanted
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .match(/[a-z]+|\d+/gi) ?? [];
    const joined = words.map((word, at) => word[0][at ? 'toUpperCase' : 'toLowerCase']() + word.slice(1)).join('');
    const stem = /^[a-z]/.test(joined) && !reserved.has(joined) ? joined : kind;
    let name = stem;
    while (this.#counts.has(name)) {
      const count = (this.#counts.get(stem) as number) + 1;
      this.#counts.set(stem, count);
      name = stem + count;
    }
    this.#counts.set(name, 1);
    this.#names.set(object, name);
    return name;
  }

  /** The assignments that make `blank` like `object`, in order. Each is applied, since one property may change another. */
  differences(object: object, blank: object, skipped: string[] = []): [string, string][] {
    const [from, to] = [object, blank] as Properties[];
    const found: [string, string][] = [];
    for (const name of settableNames(object)) {
      const value = from[name];
      if (skipped.includes(name) || (name === 'rotation' && from.target)) continue;
      if (name === 'data') {
        if (Object.keys(value as object).length > 0) found.push([name, jsonLiteral(value)]);
        continue;
      }
      const isAsset = [value].flat().some((each) => each instanceof fwgl.Texture || each instanceof fwgl.Material);
      const stopsAiming = name === 'rotation' && to.target;
      if (!isAsset && !stopsAiming && literal(value) === literal(to[name])) continue;
      if (!isAsset || object instanceof fwgl.Material) to[name] = value;
      const isPair =
        value instanceof fwgl.Point4D &&
        (object instanceof fwgl.Texture ||
          name === 'anchor' ||
          name === 'center' ||
          (name === 'size' && !(object instanceof fwgl.Cube || object instanceof fwgl.Axes)));
      found.push([name, this.#codeOf(isPair ? [value.x, value.y] : value)]);
    }
    // A property that only PBR has selects that model, unless another is named.
    if (object instanceof fwgl.Material && to.model !== from.model) found.unshift(['model', literal(from.model)]);
    return found;
  }

  add(element: Element, node: fwgl.SceneNode, parent: string): void {
    const hasMatrix = attributeOf(element, 'matrix') !== undefined;
    const skipped = [
      ...(hasMatrix ? ['position', 'rotation', 'scaling'] : []),
      ...(node instanceof fwgl.Model && node.variant === null ? ['variant'] : []),
      ...(node instanceof fwgl.Label ? ['texture'] : []),
    ];
    const className = classes.get(tagOf(element)) ?? 'SceneNode';
    const given: [string, unknown][] = node instanceof fwgl.Joint ? [['dofs', node.dofs]] : listsOf(element);
    const blank = new (fwgl as unknown as Record<string, NodeFactory>)[className](Object.fromEntries(given));
    const set = this.differences(node, blank, skipped);
    blank.dispose();

    let made: string;
    if (isModel(element)) made = `await ${this.#use('loadModel')}(${quoted(attributeOf(element, 'src') ?? '')})`;
    else {
      const entries = set.map(([name, code]) => [name === 'scaling' ? 'scale' : name, code] as [string, string]);
      entries.push(...given.map(([name, value]) => [name, literal(value)] as [string, string]));
      made = `new ${this.#use(className)}(${entries.length > 0 ? options(entries) : ''})`;
    }
    const isUsed = isModel(element) || hasMatrix || node.objects.length > 0 || node instanceof fwgl.Camera;
    const name = isUsed ? this.nameOf(node, node.id, tagOf(element)) : '';
    this.lines.push(`${name && `const ${name} = `}${parent}.addObject(${made});`);
    if (isModel(element)) this.assign(name, set);
    if (hasMatrix) this.lines.push(`${name}.setMatrix(${literal(node.matrix)});`);
    const children = node.objects;
    for (const [at, child] of nodesIn(element).entries()) this.add(child, children[at], name);
  }

  assign(name: string, entries: [string, string][]): void {
    for (const [property, code] of entries) this.lines.push(`${name}.${property} = ${code};`);
  }

  #use(name: string): string {
    this.imports.add(name);
    return name;
  }

  /** A material or a texture is declared where it is first needed. */
  #codeOf(value: unknown): string {
    if (Array.isArray(value)) return `[${value.map((each) => this.#codeOf(each)).join(', ')}]`;
    if (!(value instanceof fwgl.Texture || value instanceof fwgl.Material)) return literal(value);
    if (this.#names.has(value)) return this.#names.get(value) as string;
    const isTexture = value instanceof fwgl.Texture;
    const set = this.differences(
      value,
      isTexture ? new fwgl.Texture({ width: 1, height: 1, data: [0, 0, 0, 0] }) : new fwgl.Material(),
    );
    const parts = [...(isTexture ? [quoted(value.source)] : []), ...(set.length > 0 ? [options(set)] : [])];
    const file = isTexture ? value.source.match(/([^/]+)\.\w+$/)?.[1] : undefined;
    const name = this.nameOf(value, file ? `${file} texture` : '', isTexture ? 'texture' : 'material');
    this.lines.push(`const ${name} = new ${this.#use(isTexture ? 'Texture' : 'Material')}(${parts.join(', ')});`);
    return name;
  }
}

/** The top-level subtrees to write as code. Undefined if one could refer to a node in another. */
function branchesOf(
  root: Element | undefined,
  xml: string,
  scene: fwgl.Scene,
): [Element, fwgl.SceneNode][] | undefined {
  if (!root || /["']\s*camera:|<(reach|frustum)\b/i.test(xml)) return undefined;
  const [elements, nodes] = [nodesIn(root), scene.objects];
  if (elements.length !== nodes.length || [...root.children].some((child) => !isNode(child) && !isDefinition(child)))
    return undefined;
  const pairs = elements.map((element, at) => [element, nodes[at]] as [Element, fwgl.SceneNode]);
  const branches = pairs.filter(([element, node]) => canConstruct(element, node));
  const camera = scene.activeCamera;
  const holdsCamera = ([element, node]: [Element, fwgl.SceneNode]) =>
    node === camera ||
    (!element.querySelector('model, include') && !isModel(element) && node.findAll().includes(camera as fwgl.Camera));
  return !camera || branches.some(holdsCamera) ? branches : undefined;
}

/**
 * @param base - The base URL of the text's addresses. In the generated code they are relative to its page.
 */
export async function toJavaScript(xml: string, base: string): Promise<string> {
  const scene = await new fwgl.XMLReader().parseText(xml, base);
  const generator = new CodeGenerator();
  try {
    const parsed = new DOMParser().parseFromString(xml, 'text/xml');
    const root = parsed.querySelector('parsererror') ? undefined : parsed.documentElement;
    const branches = branchesOf(root, xml, scene);
    if (branches?.length === scene.objects.length) {
      generator.imports.add('Scene');
      generator.lines.push('const scene = new Scene();');
      const blank = new fwgl.Scene();
      generator.assign('scene', generator.differences(scene, blank));
      blank.dispose();
    } else {
      for (const [element] of branches ?? []) element.remove();
      if (branches) root?.removeAttribute('camera');
      const rest =
        root && branches ? new XMLSerializer().serializeToString(root).replace(/\n\s*\n/g, '\n') : xml.trim();
      generator.imports.add('XMLReader');
      generator.lines.push(`const scene = await new XMLReader().parseText(${template(rest)});`);
    }
    generator.lines.push('');
    for (const [element, node] of branches ?? []) generator.add(element, node, 'scene');
    if (branches && scene.activeCamera)
      generator.lines.push(`scene.activeCamera = ${generator.nameOf(scene.activeCamera, '', 'camera')};`);
  } finally {
    scene.dispose();
  }
  const imports = [...generator.imports].sort((a, b) => a.localeCompare(b, 'en')).join(', ');
  return `import { ${imports} } from 'fwgl';

await init();

${generator.lines.join('\n').trim()}

scene.run(document.querySelector('canvas'));
`;
}
