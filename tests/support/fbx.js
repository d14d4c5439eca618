// Writes FBX 7.4 files, as text or in binary. It runs in Node and in a page.

const ticksPerSecond = 46186158000;

/** An element is its name, its values and its children. A typed array is an FBX array, and a BigInt an id or a time. */
const element = (name, values = [], children = []) => ({ name, values, children });
const doubles = (name, numbers) => element(name, [Float64Array.from(numbers)]);
const integers = (name, numbers) => element(name, [Int32Array.from(numbers)]);
/** The two forms join an object's class and name differently. */
const named = (type, name) => ({ type, name });
const real = (number) => ({ real: number });

const isWhole = /Axis|Type$|Order$|Mode|^Cast|Active$|Projection|Swap$/;

function property(name, value) {
  if (typeof value === 'string') return element('P', [name, 'KString', '', '', value]);
  if (typeof value === 'bigint') return element('P', [name, 'KTime', 'Time', '', value]);
  if (!Array.isArray(value))
    return element(
      'P',
      isWhole.test(name) ? [name, 'int', 'Integer', '', value] : [name, 'Number', '', 'A', real(value)],
    );
  const type = name.startsWith('Lcl') ? name : /Color$/.test(name) ? 'Color' : 'Vector3D';
  return element('P', [name, type, '', 'A', ...value.map(real)]);
}

const properties = (values) =>
  element(
    'Properties70',
    [],
    Object.entries(values).map(([name, value]) => property(name, value)),
  );

function layerElement(type, index, mapping, data, name = '') {
  return element(
    `LayerElement${type}`,
    [index],
    [
      element('Name', [name]),
      element('MappingInformationType', [mapping]),
      element('ReferenceInformationType', [type === 'Material' ? 'IndexToDirect' : 'Direct']),
      data,
    ],
  );
}

export const ticks = (seconds) => BigInt(Math.round(seconds * ticksPerSecond));

export const square = { positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], faces: [[0, 1, 2, 3]] };

/** A column-major matrix. */
export const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** Each method adds an object, and returns its id. */
export class Fbx {
  #objects = [];
  #connections = [];

  constructor(settings = {}, creator = 'FWGL tests') {
    const axes = { UpAxis: 1, UpAxisSign: 1, FrontAxis: 2, FrontAxisSign: 1, CoordAxis: 0, CoordAxisSign: 1 };
    this.settings = { ...axes, UnitScaleFactor: 1, TimeMode: 6, ...settings };
    this.creator = creator;
  }

  add(kind, type, name, subtype, children) {
    const id = BigInt(1000 + this.#objects.length);
    this.#objects.push(element(kind, [id, named(type, name), subtype], children));
    return id;
  }

  connect(from, to, property) {
    this.#connections.push(element('C', property ? ['OP', from, to, property] : ['OO', from, to]));
    return from;
  }

  /** `parts` are the ids of its geometry, materials and so on. With a `parent` of null it is left unconnected. */
  node(name, values = {}, { parent = 0n, parts = [], type = parts.length ? 'Mesh' : 'Null' } = {}) {
    const id = this.add('Model', 'Model', name, type, [element('Version', [232]), properties(values)]);
    if (parent !== null) this.connect(id, parent);
    for (const part of parts) this.connect(part, id);
    return id;
  }

  /** `normals`, `colors` and each named list of `uvs` are for each corner, and `materials` for each face. */
  geometry({ name = '', positions, faces, normals, colors, uvs = {}, materials = [0] } = square) {
    const layers = [
      layerElement('Material', 0, materials.length > 1 ? 'ByPolygon' : 'AllSame', integers('Materials', materials)),
      normals && layerElement('Normal', 0, 'ByPolygonVertex', doubles('Normals', normals)),
      colors && layerElement('Color', 0, 'ByPolygonVertex', doubles('Colors', colors)),
      ...Object.entries(uvs).map(([set, list], i) =>
        layerElement('UV', i, 'ByPolygonVertex', doubles('UV', list), set),
      ),
    ].filter(Boolean);
    const listed = (index) =>
      layers
        .filter(({ values }) => values[0] === index)
        .map(({ name }) => element('LayerElement', [], [element('Type', [name]), element('TypedIndex', [index])]));
    return this.add('Geometry', 'Geometry', name, 'Mesh', [
      doubles('Vertices', positions),
      integers(
        'PolygonVertexIndex',
        faces.flatMap((face) => face.with(-1, ~face.at(-1))),
      ),
      ...layers,
      ...[...new Set(layers.map(({ values }) => values[0]))].map((index) => element('Layer', [index], listed(index))),
    ]);
  }

  line(points, runs) {
    return this.add('Geometry', 'Geometry', '', 'Line', [
      doubles('Points', points),
      integers(
        'PointsIndex',
        runs.flatMap((run) => run.with(-1, ~run.at(-1))),
      ),
    ]);
  }

  nurbsCurve(order, points, knots) {
    return this.add('Geometry', 'Geometry', '', 'NurbsCurve', [
      element('Order', [order]),
      element('Dimension', [3]),
      element('Form', ['Open']),
      doubles('Points', points),
      doubles('KnotVector', knots),
    ]);
  }

  /** A bilinear patch, from four points with weights. */
  nurbsSurface(points) {
    return this.add('Geometry', 'Geometry', '', 'NurbsSurface', [
      element('NurbsSurfaceOrder', [2, 2]),
      element('Dimensions', [2, 2]),
      element('Step', [4, 4]),
      element('Form', ['Open', 'Open']),
      doubles('Points', points),
      doubles('KnotVectorU', [0, 0, 1, 1]),
      doubles('KnotVectorV', [0, 0, 1, 1]),
    ]);
  }

  /** `textures` gives a texture's id for each property's name. */
  material(name, values = {}, textures = {}, shading = 'phong') {
    const id = this.add('Material', 'Material', name, '', [element('ShadingModel', [shading]), properties(values)]);
    for (const [property, texture] of Object.entries(textures)) this.connect(texture, id, property);
    return id;
  }

  /** Gives a material one of Maya's shaders, whose inputs are its properties of these names. */
  shader(material, renderApi, prefix, names) {
    const shader = this.add('Implementation', 'Implementation', '', '', [properties({ RenderAPI: renderApi })]);
    const entries = names.map((name) =>
      element('Entry', [prefix + name, 'FbxPropertyEntry', name, 'FbxSemanticEntry']),
    );
    this.connect(this.add('BindingTable', 'BindingTable', 'root', '', entries), shader);
    this.connect(material, shader);
  }

  /** `content` is the bytes of an embedded file. */
  texture(path, values = {}, content = undefined) {
    const paths = [element('FileName', [`C:\\art\\${path}`]), element('RelativeFilename', [path])];
    const id = this.add('Texture', 'Texture', path, '', [properties(values), ...paths]);
    if (content) this.connect(this.add('Video', 'Video', path, 'Clip', [...paths, element('Content', [content])]), id);
    return id;
  }

  layeredTexture(textures, blendModes, alphas) {
    const id = this.add('LayeredTexture', 'LayeredTexture', '', '', [
      integers('BlendModes', blendModes),
      doubles('Alphas', alphas),
    ]);
    for (const texture of textures) this.connect(texture, id);
    return id;
  }

  /** A 'Camera' or a 'Light'. */
  attribute(type, values) {
    return this.add('NodeAttribute', 'NodeAttribute', '', type, [properties(values)]);
  }

  /** Each cluster has a `bone`, `weights` by vertex number, and `at`, the bone's position when it was bound. */
  skin(geometry, clusters) {
    const skin = this.connect(this.add('Deformer', 'Deformer', '', 'Skin', [element('Version', [101])]), geometry);
    for (const { bone, weights, at = [0, 0, 0] } of clusters) {
      const cluster = this.add('Deformer', 'SubDeformer', '', 'Cluster', [
        integers('Indexes', Object.keys(weights)),
        doubles('Weights', Object.values(weights)),
        doubles('Transform', translation(...at.map((each) => -each))),
        doubles('TransformLink', translation(...at)),
      ]);
      this.connect(bone, this.connect(cluster, skin));
    }
    return skin;
  }

  /** Each channel has a `name`, a `percent`, and `shapes` with a `name`, `full` weight and `offsets` by vertex number. */
  blendShapes(geometry, channels) {
    const deformer = this.add('Deformer', 'Deformer', '', 'BlendShape', [element('Version', [100])]);
    this.connect(deformer, geometry);
    return channels.map(({ name, percent = 0, shapes }) => {
      const channel = this.add('Deformer', 'SubDeformer', name, 'BlendShapeChannel', [
        properties({ DeformPercent: percent }),
        element('DeformPercent', [real(percent)]),
        doubles(
          'FullWeights',
          shapes.map(({ full = 100 }) => full),
        ),
      ]);
      for (const shape of shapes) {
        const offsets = Object.values(shape.offsets).flat();
        const id = this.add('Geometry', 'Geometry', shape.name ?? name, 'Shape', [
          integers('Indexes', Object.keys(shape.offsets)),
          doubles('Vertices', offsets),
          doubles('Normals', new Array(offsets.length).fill(0)),
        ]);
        this.connect(id, channel);
      }
      return this.connect(channel, deformer);
    });
  }

  /** Each track is an object's id, a property's name, times, values (numbers or triples), and whether it is stepped. */
  take(name, tracks, [start, stop] = [0, Math.max(...tracks.map(([, , times]) => times.at(-1)))]) {
    const range = properties({ LocalStart: ticks(start), LocalStop: ticks(stop) });
    const stack = this.add('AnimationStack', 'AnimStack', name, '', [range]);
    const layer = this.connect(this.add('AnimationLayer', 'AnimLayer', 'base', '', [properties({})]), stack);
    for (const [target, property, times, values, isStepped] of tracks) {
      const parts = Array.isArray(values[0]) ? ['d|X', 'd|Y', 'd|Z'] : [`d|${property}`];
      const column = (i) => values.map((value) => value[i] ?? value);
      const defaults = properties(Object.fromEntries(parts.map((part, i) => [part, column(i)[0]])));
      const label = property.match(/^Lcl (.)/)?.[1] ?? property;
      const node = this.add('AnimationCurveNode', 'AnimCurveNode', label, '', [defaults]);
      this.connect(node, layer);
      this.connect(node, target, property);
      parts.forEach((part, i) => {
        const curve = this.add('AnimationCurve', 'AnimCurve', '', '', [
          element('KeyTime', [BigInt64Array.from(times, ticks)]),
          element('KeyValueFloat', [Float32Array.from(column(i))]),
          integers('KeyAttrFlags', [isStepped ? 2 : 4]),
          element('KeyAttrDataFloat', [new Float32Array(4)]),
          integers('KeyAttrRefCount', [times.length]),
        ]);
        this.connect(curve, node, part);
      });
    }
    return stack;
  }

  get #elements() {
    const header = [
      element('FBXHeaderVersion', [1003]),
      element('FBXVersion', [7400]),
      element('Creator', [this.creator]),
    ];
    return [
      element('FBXHeaderExtension', [], header),
      element('GlobalSettings', [], [element('Version', [1000]), properties(this.settings)]),
      element('Objects', [], this.#objects),
      element('Connections', [], this.#connections),
    ];
  }

  text() {
    return `; FBX 7.4.0 project file\n${this.#elements.map((each) => asText(each, '')).join('')}`;
  }

  /** @param deflate - Compresses bytes, as zlib does. */
  binary(deflate = undefined) {
    const pieces = [utf8('Kaydara FBX Binary  \0\x1a\0'), bytesOf(Uint32Array.of(7400))];
    const file = { pieces, size: 27, deflate };
    for (const each of this.#elements) writeBinary(each, file);
    // An empty record ends the list. Readers skip the footer after it.
    const bytes = new Uint8Array(file.size + 13 + 176);
    pieces.reduce((at, piece) => {
      bytes.set(piece, at);
      return at + piece.length;
    }, 0);
    return bytes;
  }
}

function valueAsText(value) {
  if (typeof value === 'string') return `"${value}"`;
  if (value instanceof Uint8Array) return `, "${btoa(String.fromCharCode(...value))}"`;
  return value.type ? `"${value.type}::${value.name}"` : `${value.real ?? value}`;
}

function asText({ name, values, children }, indent) {
  const [first] = values;
  if (ArrayBuffer.isView(first) && !(first instanceof Uint8Array))
    return `${indent}${name}: *${first.length} {\n${indent}\ta: ${first.join()}\n${indent}}\n`;
  const line = `${indent}${name}: ${values.map(valueAsText).join(', ')}`;
  if (children.length === 0 && values.length > 0) return `${line}\n`;
  return `${line} {\n${children.map((child) => asText(child, `${indent}\t`)).join('')}${indent}}\n`;
}

const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const sized = (code, bytes) => [utf8(code), bytesOf(Uint32Array.of(bytes.length)), bytes];
const arrayCodes = { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' };

function valueAsBinary(value, deflate) {
  if (typeof value === 'string') return sized('S', utf8(value));
  if (typeof value === 'number') return [utf8('I'), bytesOf(Int32Array.of(value))];
  if (typeof value === 'bigint') return [utf8('L'), bytesOf(BigInt64Array.of(value))];
  if (value instanceof Uint8Array) return sized('R', value);
  if (value.type) return sized('S', utf8(`${value.name}\0\x01${value.type}`));
  if ('real' in value) return [utf8('D'), bytesOf(Float64Array.of(value.real))];
  const isDeflated = deflate && value.byteLength > 128;
  const data = isDeflated ? deflate(bytesOf(value)) : bytesOf(value);
  return [
    utf8(arrayCodes[value.constructor.name]),
    bytesOf(Uint32Array.of(value.length, +!!isDeflated, data.length)),
    data,
  ];
}

function writeBinary({ name, values, children }, file) {
  const write = (pieces) => {
    file.pieces.push(...pieces);
    file.size += pieces.reduce((sum, piece) => sum + piece.length, 0);
  };
  const header = Uint32Array.of(0, values.length, 0);
  write([bytesOf(header), Uint8Array.of(name.length), utf8(name)]);
  const start = file.size;
  write(values.flatMap((value) => valueAsBinary(value, file.deflate)));
  header[2] = file.size - start;
  for (const child of children) writeBinary(child, file);
  if (children.length > 0 || values.length === 0) write([new Uint8Array(13)]);
  header[0] = file.size;
}
