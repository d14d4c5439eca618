// The functions that bindings/ exposes, which are documented there. A test compares this file with the built modules.

/** Identifies an object in the engine. 0 is the null handle. */
export type Handle = number;

/** The handle of a disposed node. It never matches a live object. */
export const deadHandle: Handle = 2 ** 24 - 1;

export interface ExchangeApi {
  openInbox(bytes: number): number;
  openOutbox(): number;
  closeOutbox(): void;
  scratchAddress(): number;
  openError(): void;
}

export interface EngineApi extends ExchangeApi {
  startRun(run: number): void;
  countMemory(): void;

  createNode(kind: number): Handle;
  cloneNode(node: Handle): Handle;
  destroyNode(node: Handle): void;
  disposeNode(node: Handle): number;
  listReferrers(top: Handle): void;
  collectNode(node: Handle): void;
  attach(parent: Handle, child: Handle): void;
  detach(node: Handle): void;
  listTree(node: Handle): void;
  findNode(top: Handle): void;
  listAncestors(node: Handle): void;
  findActiveCamera(scene: Handle): void;
  setActiveCamera(scene: Handle, camera: Handle): void;
  getId(node: Handle): void;
  setId(node: Handle): void;
  getModelSource(model: Handle): void;
  getDofs(joint: Handle): void;
  addDof(joint: Handle): void;
  measure(node: Handle, withArea: number): void;
  getFraming(top: Handle, camera: Handle, turntable: number, recenter: number): void;
  getCameraMatrix(scene: Handle, camera: Handle, isProjection: number): void;
  listVertices(node: Handle): void;
  listImages(node: Handle): void;

  openMeshUpdate(node: Handle, count: number): number;
  updateMesh(node: Handle): void;
  locateMesh(node: Handle): void;
  openShape(node: Handle): void;
  finishShape(node: Handle): void;
  listPoints(node: Handle, list: number, width: number): void;
  getFrustumCamera(frustum: Handle): Handle;
  setFrustumCamera(frustum: Handle, camera: Handle): void;
  startSurface(node: Handle, columns: number, rows: number): void;
  finishSurface(node: Handle, columns: number): void;

  getMatrix(node: Handle, inWorld: number): void;
  setMatrix(node: Handle): void;
  convertPoint(node: Handle, toLocal: number): void;
  getWorldOrientation(node: Handle): void;
  attachKeepingWorld(parent: Handle, child: Handle): void;
  getQuaternion(node: Handle): void;
  setQuaternion(node: Handle, x: number, y: number, z: number, w: number): void;
  lookAt(node: Handle, x: number, y: number, z: number): void;

  readColor(): void;
  findProperty(): number;
  setProperty(property: number, owner: Handle, present: number): void;
  setPropertyText(property: number, owner: Handle): void;
  getPropertyText(property: number, owner: Handle): void;
  getMap(owner: Handle): Handle;
  setMap(owner: Handle, texture: Handle): void;
  setUniform(material: Handle, count: number): void;
  getUniform(material: Handle): number;
  findSampler(material: Handle): number;
  getChoices(property: number): void;
  nearestName(): void;

  setMeshArrays(node: Handle): void;
  getMaterial(node: Handle): Handle;
  setMaterial(node: Handle, material: Handle): void;
  getTexture(node: Handle): Handle;
  setTexture(node: Handle, texture: Handle): void;
  createMaterial(original: Handle): Handle;
  getMaterialId(material: Handle): void;
  setMaterialId(material: Handle): void;
  createTexture(): Handle;
  retainMaterial(material: Handle): void;
  releaseMaterial(material: Handle): void;
  retainTexture(texture: Handle): void;
  releaseTexture(texture: Handle): void;
  getTextureSource(texture: Handle): void;
  linkImage(texture: Handle, reading: number): number;
  getTextureImage(texture: Handle): Handle;
  describeImage(image: Handle): number;
  checkImageSize(width: number, height: number): void;
  finishImage(image: Handle, width: number, height: number, hasRadiance: number): void;
  stagePixels(size: number): Handle;
  finishStagedPixels(staged: Handle, image: Handle, width: number, height: number): void;
  makeStudio(image: Handle): void;
  stepEnvironment(image: Handle): number;
  finishShader(image: Handle): void;
  showVideo(image: Handle): void;
  showCamera(image: Handle, camera: Handle): void;
  hasPendingLabels(): number;
  collectGlyphs(): number;
  nextPendingLabel(after: number): number;
  addGlyph(width: number, height: number, penX: number, penY: number, pixelsPerLine: number): void;
  setLabelLayout(label: number, width: number): void;
  forgetLabelLayouts(): void;
  typesetInStrokes(): void;
  setImageFile(image: Handle, addressBytes: number): void;
  getImageFile(image: Handle): number;
  failImage(image: Handle): void;

  estimateMemory(): number;
  destroyTexture(texture: Handle): void;
  retireImages(): void;
  listImageParts(image: Handle): void;
  dropImageParts(image: Handle): void;
  restoreImagePart(image: Handle, part: number): void;
  describeShape(node: Handle, minBytes: number): number;
  listMeshParts(node: Handle): void;
  shareMesh(node: Handle, other: Handle): void;
  restoreMesh(node: Handle): void;

  readScene(modelCount: number): void;
  readAction(): void;
  listSceneAttributes(scene: Handle): void;
  startArchive(size: number, isStored: number, forVart: number): Handle;
  continueArchive(loader: Handle): void;
  endArchive(loader: Handle): void;
  buildModel(opened: Handle): void;
  buildScene(opened: Handle): Handle;
  modelOfScene(scene: Handle): Handle;
  listVariants(model: Handle): void;
  chooseVariant(model: Handle): void;
  nameModel(model: Handle, inMetres: number): void;
  checkNodeCount(count: number): void;

  beginAnimation(): void;
  startAnimation(top: Handle): void;
  perform(node: Handle, source: Handle): Handle;
  exportClips(top: Handle): void;
  nameTweenProperty(number: number): void;
  addTweenValue(node: Handle, name: number, count: number, isFirst: number): number;
  startTween(node: Handle, id: number, seconds: number, delay: number, flags: number): number;
  hasTween(node: Handle, id: number): number;
  takeFinishedTweens(): number;
  listAwaited(top: Handle): number;
  reach(node: Handle): number;
  describeAction(): void;
  stopPlayers(node: Handle, fade: number): void;
  listClips(node: Handle): void;
  listPlayers(node: Handle, wantsController: number): void;
  listMorphs(top: Handle): void;
  setMorph(top: Handle, weight: number): void;
  retainPlayer(player: Handle): void;
  releasePlayer(player: Handle): void;
  getPlayerField(player: Handle, field: number): number;
  setPlayerField(player: Handle, field: number, value: number): void;
  getPlayerName(player: Handle): void;
  listenToPlayer(player: Handle, time: number): void;
  getParameter(controller: Handle): number;
  setParameter(controller: Handle, value: number): void;
  fireTrigger(controller: Handle): void;
  takeEvents(): number;

  listComponents(top: Handle): number;
  storeComponent(node: Handle, key: number, origin: number, isInherited: number): number;
  removeComponent(node: Handle, key: number): void;
  encodeComponent(node: Handle, key: number): void;
  listReferenced(node: Handle, key: number): void;
  readNumbers(isColor: number): void;
  markDerived(node: Handle): void;
  readTransforms(count: number, inWorld: number): void;
  writeTransforms(count: number): void;
  interpolateTransforms(count: number, blend: number): void;
  restoreTransforms(): void;
  isDeformed(node: Handle): number;
  gatherTriangles(x: number, y: number, z: number): void;
  castRayAtMesh(node: Handle): number;
  openDataTexture(texture: Handle, first: number, count: number): number;
  setInstanceCount(material: Handle, count: number): void;

  writeXml(scene: Handle, isBaseChosen: number): void;
  finishXml(): void;
  listUnfetchedImages(top: Handle): void;
  writeArchive(top: Handle, forGlb: number): void;
  offerFile(): number;
  nameFile(key: number, file: number): void;
  finishArchive(): void;

  createView(): Handle;
  destroyView(view: Handle): void;
  createRenderer(): Handle;
  finishHeldImage(image: Handle, width: number, height: number, compressedAlpha: number): void;
  destroyRenderer(renderer: Handle): void;
  tidyRenderer(renderer: Handle): void;
  draw(renderer: Handle, view: Handle, scene: Handle, camera: Handle): number;
  drawOnCpu(view: Handle, scene: Handle, camera: Handle, ifChanged: number): number;
  releaseCpuRenderer(): void;
  writeSvg(view: Handle, scene: Handle, camera: Handle): void;
  setHasListeners(node: Handle, hasListeners: number): void;
  castRay(scene: Handle, maxDistance: number): void;
  pick(scene: Handle, camera: Handle, x: number, y: number): void;
  getPickRay(scene: Handle, camera: Handle, x: number, y: number): void;
  diagnose(scene: Handle, camera: Handle, top: Handle): void;
  update(scene: Handle, seconds: number): void;
  lackedDrawingParts(top: Handle, looksAhead: number): number;
  lacksMaterialsPart(): number;
  lacksPostPart(scene: Handle): number;
  getPostEffect(scene: Handle, index: number): Handle;
  appendPostEffect(scene: Handle, effect: Handle): void;
  lacksContactShadowPart(scene: Handle): number;
  getTime(scene: Handle): number;
}

/** Plain wasm exports, for the calls that games make most. On failure they return 0, or NaN in place of a number. */
export interface HotApi {
  _isAlive(node: Handle): number;
  _setNodePosition(node: Handle, x: number, y: number, z: number): number;
  _setNodeRotation(node: Handle, x: number, y: number, z: number): number;
  _setNodeScale(node: Handle, x: number, y: number, z: number): number;
  _translateNode(node: Handle, x: number, y: number, z: number): number;
  _rotateNode(node: Handle, x: number, y: number, z: number): number;
  _scaleNode(node: Handle, x: number, y: number, z: number): number;
  _getComponent(node: Handle, vector: number, axis: number): number;
  _setComponent(node: Handle, vector: number, axis: number, value: number): number;
  _getPropertyValue(property: number, owner: Handle): number;
}

export interface FormatsApi extends ExchangeApi {
  decodeImage(flags: number): number;
  readStl(): void;
  readPly(): void;
  startObj(): void;
  addMtl(): void;
  finishObj(hasAllLibraries: number): void;
  startGltf(): void;
  supplyBuffer(buffer: number): void;
  listDracoMeshes(): void;
  supplyItems(accessor: number): void;
  finishGltf(isImported: number): void;
  startGlb(): void;
  writeGlb(): number;
  findWantedImage(): number;
  supplyPixels(): void;
  writePng(width: number, height: number): void;
}

/** The functions of Emscripten's WebGL layer that manage contexts. */
export interface GlLayer {
  registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
  makeContextCurrent(context: number): void;
  deleteContext(context: number): void;
  /** These are not Emscripten's: the library adds them, for bindings/core/drawing.cpp to call. */
  enableFloatTargets(gl: WebGL2RenderingContext): boolean;
  uploadVideo(gl: WebGL2RenderingContext, image: Handle, since: number): number;
  uploadHeldImage(gl: WebGL2RenderingContext, image: Handle, format: number): void;
  readHeldImage(image: Handle, address: number, length: number): boolean;
}
