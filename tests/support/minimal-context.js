// Runs in the page. Makes every WebGL2 context that of the least device that the specification allows: it reports the
// minimum limits, refuses more, and has no extensions. It also records what an engine asks of it.

const GL = WebGL2RenderingContext;
/** The browser's own functions. */
const real = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(GL.prototype)).map(([name, { value }]) => [name, value]),
);

/** From the tables of implementation-dependent values in OpenGL ES 3.0. */
const limits = {
  MAX_TEXTURE_SIZE: 2048,
  MAX_CUBE_MAP_TEXTURE_SIZE: 2048,
  MAX_RENDERBUFFER_SIZE: 2048,
  MAX_3D_TEXTURE_SIZE: 256,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_SAMPLES: 4,
  MAX_DRAW_BUFFERS: 4,
  MAX_COLOR_ATTACHMENTS: 4,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_VARYING_VECTORS: 15,
  MAX_VARYING_COMPONENTS: 60,
  MAX_VERTEX_OUTPUT_COMPONENTS: 64,
  MAX_FRAGMENT_INPUT_COMPONENTS: 60,
  MAX_VERTEX_UNIFORM_VECTORS: 256,
  MAX_VERTEX_UNIFORM_COMPONENTS: 1024,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
  MAX_FRAGMENT_UNIFORM_COMPONENTS: 896,
  MAX_VERTEX_UNIFORM_BLOCKS: 12,
  MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
  MAX_COMBINED_UNIFORM_BLOCKS: 24,
  MAX_UNIFORM_BUFFER_BINDINGS: 24,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  UNIFORM_BUFFER_OFFSET_ALIGNMENT: 256,
};
const completionStatus = 0x91b1;

const record = {
  /** The attributes that each context has. */
  contexts: [],
  /** `{ vertex, fragment, varyings }` for each link. The sources are preprocessed. */
  programs: [],
  /** The most programs that were linking at once. */
  mostLinking: 0,
  /** The names of the calls that had to wait for a compiler. */
  blockingQueries: [],
  /** `{ name, samples }`, with the samples a pixel of the framebuffer. */
  draws: [],
  /** `{ width, height }` for each allocation. */
  textures: [],
  /** `{ samples, format, width, height }` for each allocation. */
  renderbuffers: [],
  /** The attachments of each call to `invalidateFramebuffer`. */
  invalidations: [],
  /** The multisampled and depth renderbuffers that were drawn to and not invalidated since, which a tiled GPU must store. */
  stored: new Set(),
  /** What went over a limit. */
  refusals: [],
  usesFirstVertex: false,
  /** A test may set this. It is given the context just after each link starts. */
  onLink: undefined,
};

/** `instead` is given the context, a function that makes the call as it was, and the arguments. */
function wrap(name, instead) {
  const previous = GL.prototype[name];
  GL.prototype[name] = function (...args) {
    return instead(this, () => previous.apply(this, args), ...args);
  };
}

/** Records a refusal for each of `[what, amount, limit's name]` that is too much, and says whether all fit. */
function fits(...needs) {
  const over = needs.filter(([, amount, limit]) => amount > limits[limit]);
  record.refusals.push(...over.map(([what, amount, limit]) => `${what}: ${amount} is over ${limit}`));
  return over.length === 0;
}

/** The lines that the conditionals keep, with no comments, and with macros that take no arguments expanded. */
function preprocess(source) {
  const macros = new Map([['GL_ES', '1']]);
  const expand = (text) =>
    text.replace(/\b[A-Za-z_]\w*/g, (word) => (macros.has(word) ? expand(macros.get(word)) : word));
  const isTrue = (condition) => {
    const known = condition.replace(/defined\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, (_, a, b) => Number(macros.has(a ?? b)));
    return Boolean(new Function(`return ${expand(known).replace(/\b[A-Za-z_]\w*/g, '0')}`)());
  };
  const [branches, kept] = [[], []];
  for (const line of source.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '').split('\n')) {
    const [, directive, rest] = line.match(/^\s*#\s*(\w+)\s*(.*)/) ?? [];
    const condition = { if: rest, ifdef: `defined ${rest}`, ifndef: `!defined ${rest}`, elif: rest, else: '1' }[
      directive
    ];
    if (directive?.startsWith('if')) branches.push({ wasTaken: branches.some(({ isOn }) => !isOn) });
    if (condition) {
      const branch = branches.at(-1);
      branch.isOn = !branch.wasTaken && isTrue(condition);
      branch.wasTaken ||= branch.isOn;
    } else if (directive === 'endif') branches.pop();
    else if (branches.every(({ isOn }) => isOn)) {
      const [, name, body = ''] = rest?.match(/^(\w+)(?:\s+(.*))?$/) ?? [];
      if (directive === 'define' && name) macros.set(name, body);
      else if (directive === 'undef') macros.delete(name);
      else kept.push(expand(line));
    }
  }
  return kept.join('\n');
}

/** The rows of four that `{ type, count }` variables take: a scalar can go beside a vec3, and two vec2s share a row. */
function vectorsOf(variables) {
  const rows = [0, 0, 0, 0, 0];
  for (const { type, count } of variables) {
    const [, kind, size = 1, height = size] = type.match(/(vec|mat)(\d)(?:x(\d))?/i) ?? [];
    rows[height] += count * (kind?.toLowerCase() === 'mat' ? size : 1);
  }
  return rows[4] + rows[3] + Math.ceil((rows[2] * 2 + Math.max(rows[1] - rows[3], 0)) / 4);
}

function varyingsOf(vertexSource) {
  const declarations =
    /(?<=^|[;{}\n])((?:\s*(?:flat|smooth|centroid|invariant)\s)*)\s*out\s+(?:\w+p\s+)?(\w+)\s+([^;()]+);/g;
  return [...vertexSource.matchAll(declarations)].flatMap(([, qualifiers, type, names]) =>
    names.split(',').map((each) => {
      const [, name, count = 1] = each.match(/(\w+)\s*(?:\[\s*(\d+))?/);
      return { name, type, count: Number(count), isFlat: qualifiers.includes('flat') };
    }),
  );
}

const typeNames = new Map(
  Object.keys(GL)
    .filter((name) => /SAMPLER_(2D|3D|CUBE)|_(VEC|MAT)\d/.test(name))
    .map((name) => [GL[name], name]),
);

/** A uniform counts against each stage that both declares and names it, and a block against each that declares it. */
function programFits(gl, program, { vertex, fragment, varyings }) {
  const ask = (name, ...args) => real[name].call(gl, program, ...args);
  const list = (kind, describe) => Array.from({ length: ask('getProgramParameter', kind) }, (_, i) => describe(i));
  const uniforms = list(GL.ACTIVE_UNIFORMS, (i) => {
    const { name, type, size } = ask('getActiveUniform', i);
    const [block] = ask('getActiveUniforms', [i], GL.UNIFORM_BLOCK_INDEX);
    return { name, type: typeNames.get(type) ?? 'scalar', count: size, block };
  }).filter(({ block }) => block < 0);
  const blocks = list(GL.ACTIVE_UNIFORM_BLOCKS, (i) => ({
    name: ask('getActiveUniformBlockName', i),
    bytes: ask('getActiveUniformBlockParameter', i, GL.UNIFORM_BLOCK_DATA_SIZE),
  }));
  const needsOf = (stage, source, samplerLimit) => {
    const mentions = ({ name }) => source.match(new RegExp(`\\b${name.match(/\w+/)}\\b`, 'g'))?.length ?? 0;
    const used = uniforms.filter((each) => mentions(each) > 1);
    const samplers = used.filter(({ type }) => type.includes('SAMPLER'));
    return [
      ['samplers', samplers.reduce((sum, { count }) => sum + count, 0), samplerLimit],
      ['uniforms', vectorsOf(used.filter((each) => !samplers.includes(each))), `MAX_${stage}_UNIFORM_VECTORS`],
      ['blocks', blocks.filter(mentions).length, `MAX_${stage}_UNIFORM_BLOCKS`],
    ];
  };
  return fits(
    ['varyings', vectorsOf(varyings), 'MAX_VARYING_VECTORS'],
    ...blocks.map(({ name, bytes }) => [name, bytes, 'MAX_UNIFORM_BLOCK_SIZE']),
    ...needsOf('VERTEX', vertex, 'MAX_VERTEX_TEXTURE_IMAGE_UNITS'),
    ...needsOf('FRAGMENT', fragment, 'MAX_TEXTURE_IMAGE_UNITS'),
  );
}

/** Compiling and linking take two animation frames, whatever the driver, unless a query waits for them. */
function wrapPrograms() {
  const [pending, refused] = [new Set(), new WeakSet()];
  const start = (object) => {
    pending.add(object);
    requestAnimationFrame(() => requestAnimationFrame(() => pending.delete(object)));
  };
  wrap('compileShader', (_, call, shader) => {
    call();
    start(shader);
  });
  wrap('linkProgram', (gl, call, program) => {
    call();
    if (gl.isContextLost()) return;
    const sourceOf = (type) => {
      const shader = gl
        .getAttachedShaders(program)
        .find((each) => real.getShaderParameter.call(gl, each, GL.SHADER_TYPE) === type);
      return preprocess(gl.getShaderSource(shader));
    };
    const [vertex, fragment] = [GL.VERTEX_SHADER, GL.FRAGMENT_SHADER].map(sourceOf);
    record.programs.push({ vertex, fragment, varyings: varyingsOf(vertex) });
    if (!programFits(gl, program, record.programs.at(-1))) refused.add(program);
    start(program);
    record.mostLinking = Math.max(
      record.mostLinking,
      [...pending].filter((each) => each instanceof WebGLProgram).length,
    );
    record.onLink?.(gl);
  });

  const blocking =
    /^(get(Program|Shader)(Parameter|InfoLog)|get(Uniform|Attrib)Location|getActive.*|getUniform(BlockIndex|Indices)|useProgram)$/;
  for (const name of Object.keys(real).filter((each) => blocking.test(each)))
    wrap(name, (gl, call, object, parameter) => {
      if (parameter === completionStatus) return gl.isContextLost() || !pending.has(object);
      if (pending.delete(object)) record.blockingQueries.push(parameter === GL.LINK_STATUS ? 'LINK_STATUS' : name);
      if (!refused.has(object)) return call();
      if (name === 'getProgramInfoLog') return record.refusals.join('\n');
      return parameter === GL.LINK_STATUS ? false : name === 'useProgram' ? real.useProgram.call(gl, null) : call();
    });
}

function wrapTextures() {
  const allocators = [
    'texImage2D',
    'texImage3D',
    'texStorage2D',
    'texStorage3D',
    'compressedTexImage2D',
    'compressedTexImage3D',
    'copyTexImage2D',
  ];
  for (const name of allocators)
    wrap(name, (_, call, ...args) => {
      const source = name === 'texImage2D' && args.length === 6 && args[5];
      const [width, height, depth] = source
        ? [
            source.videoWidth ?? source.displayWidth ?? source.width,
            source.videoHeight ?? source.displayHeight ?? source.height,
          ]
        : args.slice(name === 'copyTexImage2D' ? 5 : 3);
      const isVolume = args[0] === GL.TEXTURE_3D;
      const needs = [[name, Math.max(width, height), isVolume ? 'MAX_3D_TEXTURE_SIZE' : 'MAX_TEXTURE_SIZE']];
      if (name.endsWith('3D')) needs.push([name, depth, isVolume ? 'MAX_3D_TEXTURE_SIZE' : 'MAX_ARRAY_TEXTURE_LAYERS']);
      record.textures.push({ width, height });
      if (fits(...needs)) call();
    });
  wrap('activeTexture', (_, call, unit) => {
    if (fits(['texture units', unit - GL.TEXTURE0 + 1, 'MAX_COMBINED_TEXTURE_IMAGE_UNITS'])) call();
  });
}

function wrapBuffers() {
  for (const name of ['bindBufferBase', 'bindBufferRange'])
    wrap(name, (_, call, target, index, _buffer, offset = 0) => {
      if (target !== GL.UNIFORM_BUFFER) call();
      else if (offset % limits.UNIFORM_BUFFER_OFFSET_ALIGNMENT)
        record.refusals.push(`${name}: ${offset} is not aligned`);
      else if (fits([name, index + 1, 'MAX_UNIFORM_BUFFER_BINDINGS'])) call();
    });
  wrap('enableVertexAttribArray', (_, call, index) => {
    if (fits(['attributes', index + 1, 'MAX_VERTEX_ATTRIBS'])) call();
  });
}

function wrapFramebuffers() {
  const storageOf = new WeakMap();
  const allocate = (gl, call, samples, format, width, height) => {
    const storage = { samples, format, width, height };
    record.renderbuffers.push(storage);
    storageOf.set(gl.getParameter(GL.RENDERBUFFER_BINDING) ?? {}, storage);
    if (fits(['renderbuffer', Math.max(width, height), 'MAX_RENDERBUFFER_SIZE'], ['samples', samples, 'MAX_SAMPLES']))
      call();
  };
  wrap('renderbufferStorage', (gl, call, _, ...others) => allocate(gl, call, 0, ...others));
  wrap('renderbufferStorageMultisample', (gl, call, _, ...others) => allocate(gl, call, ...others));

  /** Undefined for a texture, and for the canvas itself. */
  const storageAt = (gl, target, attachment) => {
    if (!gl.getParameter(target === GL.READ_FRAMEBUFFER ? GL.READ_FRAMEBUFFER_BINDING : GL.DRAW_FRAMEBUFFER_BINDING))
      return;
    const point = attachment === GL.DEPTH_STENCIL_ATTACHMENT ? GL.DEPTH_ATTACHMENT : attachment;
    const ask = (parameter) => gl.getFramebufferAttachmentParameter(target, point, parameter);
    if (ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) === GL.RENDERBUFFER)
      return storageOf.get(ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
  };
  for (const name of ['invalidateFramebuffer', 'invalidateSubFramebuffer'])
    wrap(name, (gl, call, target, attachments) => {
      record.invalidations.push([...attachments]);
      for (const attachment of attachments) record.stored.delete(storageAt(gl, target, attachment));
      call();
    });
  for (const name of Object.keys(real).filter((each) => /^draw(Arrays|Elements|RangeElements)/.test(each)))
    wrap(name, (gl, call) => {
      record.draws.push({ name, samples: gl.getParameter(GL.SAMPLES) });
      const [color, depth] = [GL.COLOR_ATTACHMENT0, GL.DEPTH_ATTACHMENT].map((at) =>
        storageAt(gl, GL.DRAW_FRAMEBUFFER, at),
      );
      if (color?.samples > 0) record.stored.add(color);
      if (depth) record.stored.add(depth);
      call();
    });
}

/** The extensions that a test can ask for. They are simulated, so that every driver has them. */
const simulated = {
  KHR_parallel_shader_compile: { COMPLETION_STATUS_KHR: completionStatus },
  WEBGL_provoking_vertex: {
    FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
    LAST_VERTEX_CONVENTION_WEBGL: 0x8e4e,
    provokingVertexWEBGL(convention) {
      record.usesFirstVertex = convention === this.FIRST_VERTEX_CONVENTION_WEBGL;
    },
  },
};

/** Call it once, before the page has a context. Returns the record, which fills as the page draws. */
export function useMinimalContexts(extensions = []) {
  const limitOf = new Map(Object.entries(limits).map(([name, value]) => [GL[name], value]));
  wrap('getParameter', (gl, call, name) => (limitOf.has(name) && !gl.isContextLost() ? limitOf.get(name) : call()));
  wrap('getSupportedExtensions', () => [...extensions]);
  wrap('getExtension', (_, _call, name) => (extensions.includes(name) ? simulated[name] : null));
  wrapPrograms();
  wrapTextures();
  wrapBuffers();
  wrapFramebuffers();

  const seen = new WeakSet();
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (...args) {
      const context = getContext.apply(this, args);
      if (context instanceof GL && !seen.has(context)) {
        seen.add(context);
        record.contexts.push(context.getContextAttributes());
      }
      return context;
    };
  }
  return record;
}

/** Takes a context away at once, as a device may. Returns what restores it, and waits until the page has been told. */
export function loseContext(gl) {
  const extension = real.getExtension.call(gl, 'WEBGL_lose_context');
  const next = (type) =>
    new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  const lost = next('webglcontextlost');
  extension.loseContext();
  return async () => {
    await lost;
    extension.restoreContext();
    await next('webglcontextrestored');
  };
}
