// The forms in which a scene can leave the page.
import { type FwglError, renderPng, renderSvg, type Scene, writeArchive, writeGlb } from 'fwgl';
import { t } from '../language.js';
import type { Editor } from '../model/editor.js';
import { linkTo } from './link.js';
import { localFolderOf } from './local-files.js';
import { type Packed, packText, packXml, packZip } from './packing.js';
import { programOf } from './program.js';
import { isProjectFile } from './project.js';

export type Format = 'xml' | 'zip' | 'fwgl' | 'glb' | 'png' | 'svg';

const pictureWidth = 1600;

const isPrivate = (href: string): boolean => localFolderOf(href) !== undefined || isProjectFile(href);

function checkReadable(editor: Editor): void {
  if (editor.problem.peek()) throw new Error(t('The XML has an error. Mend it, or undo, first.'));
}

async function binary(editor: Editor, write: typeof writeGlb): Promise<Packed<BlobPart>> {
  checkReadable(editor);
  const scene: Scene = await editor.copyOfScene();
  const warnings: string[] = [];
  try {
    return { content: await write(scene, { onWarning: ({ message }: FwglError) => warnings.push(message) }), warnings };
  } finally {
    scene.dispose();
  }
}

/** As the first view shows it, at this moment of its animation, but without the grid and markers. */
async function picture(editor: Editor, render: typeof renderPng | typeof renderSvg): Promise<Packed<BlobPart>> {
  const { scene, camera, helpers } = editor.stage.peek();
  const { width, height } = document.querySelector('canvas') ?? { width: 0, height: 0 };
  const size = { width: pictureWidth, height: Math.min(Math.round((pictureWidth * height) / width), 4000) || 1200 };
  const wasVisible = helpers.visible;
  helpers.visible = false;
  try {
    return { content: await render(scene, { ...size, camera }), warnings: [] };
  } finally {
    if (!helpers.disposed) helpers.visible = wasVisible;
  }
}

export const formats: Record<Format, { type: string; make(editor: Editor): Promise<Packed<BlobPart>> }> = {
  xml: {
    type: 'application/xml',
    async make(editor) {
      const { content, warnings, beside } = await packXml(editor);
      if (beside.length > 0)
        warnings.push(t('It needs {files} beside it. A zip would hold everything.', { files: listed(beside) }));
      return { content, warnings };
    },
  },
  zip: { type: 'application/zip', make: packZip },
  fwgl: { type: 'application/octet-stream', make: (editor) => binary(editor, writeArchive) },
  glb: { type: 'model/gltf-binary', make: (editor) => binary(editor, writeGlb) },
  png: { type: 'image/png', make: (editor) => picture(editor, renderPng) },
  svg: { type: 'image/svg+xml', make: (editor) => picture(editor, renderSvg) },
};

function listed(paths: string[]): string {
  return paths.length > 4
    ? t('{files} and {count} more files', { files: paths.slice(0, 3).join(', '), count: paths.length - 3 })
    : paths.join(', ');
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function asProgram(editor: Editor): Promise<Packed<string>> {
  checkReadable(editor);
  const { content, warnings, beside } = await packText(editor, (href) => {
    if (!isPrivate(href)) return 'absolute';
    return localFolderOf(href) === localFolderOf(editor.address) ? 'beside' : 'inside';
  });
  if (beside.length > 0) warnings.push(t('Its page needs {files} beside it.', { files: listed(beside) }));
  return { content: await programOf(content, editor.address), warnings };
}

export async function asLink(editor: Editor): Promise<Packed<string>> {
  checkReadable(editor);
  const { content, warnings } = await packText(editor, (href) => (isPrivate(href) ? 'inside' : 'absolute'));
  if (/^(127\.0\.0\.1|localhost)$/.test(location.hostname))
    warnings.push(t('This viewer runs on your own computer, so the link opens only here.'));
  return { content: linkTo(content), warnings };
}
