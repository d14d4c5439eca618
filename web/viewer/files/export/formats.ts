// The formats that a scene can be exported in.
import { type FwglError, renderPng, renderSvg, type Scene, writeArchive, writeGlb } from 'fwgl';
import { components, type Owner } from '../../inspector/properties.js';
import { t } from '../../language.js';
import type { Editor } from '../../model/editor.js';
import { isProjectFile } from '../project.js';
import { fetched, localFolderOf } from '../storage/local-files.js';
import { absolute } from '../urls.js';
import { dataUrlOf } from './embedding.js';
import { toJavaScript } from './javascript.js';
import { linkTo } from './link.js';
import { isBuiltIn, litText, type Packed, packText, packXml, packZip, settledText } from './packing.js';

export type Format = 'xml' | 'zip' | 'fwgl' | 'glb' | 'png' | 'svg';

const pictureWidth = 1600;

const isPrivate = (href: string): boolean => localFolderOf(href) !== undefined || isProjectFile(href);

function checkReadable(editor: Editor): void {
  if (editor.problem.peek()) throw new Error(t('The XML has an error. Mend it, or undo, first.'));
}

const isOnLoopback = (): boolean => /^(127\.0\.0\.1|localhost)$/.test(location.hostname);

/** An archive only names the files of components, such as sounds. Those that only the viewer has go inside it. */
async function embedComponentFiles(scene: Scene, from: string): Promise<void> {
  for (const component of [scene, ...scene.findAll()].flatMap((owner) => owner.components)) {
    for (const { name, type } of components[component.elementName]?.properties ?? []) {
      const address = type === 'address' && (component as unknown as Owner)[name];
      const href = typeof address === 'string' ? absolute(address, from) : '';
      if (fetched.has(href) && (localFolderOf(href) || isBuiltIn(href)))
        Object.assign(component, { [name]: await dataUrlOf(href) });
    }
  }
  await scene.ready();
}

async function binary(editor: Editor, format: 'fwgl' | 'glb'): Promise<Packed<BlobPart>> {
  checkReadable(editor);
  // An archive is for a page, which adds no lighting. The programs that read a GLB have their own.
  const [text, write] = format === 'fwgl' ? [await litText(editor), writeArchive] : [editor.currentText(), writeGlb];
  const warnings: string[] = [];
  return editor.withCopy(async (scene) => {
    if (format === 'fwgl') await embedComponentFiles(scene, editor.address);
    return { content: await write(scene, { onWarning: ({ message }: FwglError) => warnings.push(message) }), warnings };
  }, text);
}

/** As the editable view shows it, at this moment of its animation, but without the grid and markers. */
async function picture(editor: Editor, render: typeof renderPng | typeof renderSvg): Promise<Packed<BlobPart>> {
  const live = editor.live.peek();
  const { width, height } = document.querySelector('canvas') ?? { width: 0, height: 0 };
  const size = { width: pictureWidth, height: Math.min(Math.round((pictureWidth * height) / width), 4000) || 1200 };
  const camera = Object.assign(live.camera.clone(), { layers: live.sceneLayers });
  try {
    return { content: await render(live.scene, { ...size, camera }), warnings: [] };
  } finally {
    camera.dispose();
  }
}

export const formats: Record<Format, { type: string; make(editor: Editor): Promise<Packed<BlobPart>> }> = {
  xml: {
    type: 'application/xml',
    async make(editor) {
      const { content, beside } = await packXml(editor);
      const warning = t('It needs {files} beside it. A zip would hold everything.', { files: listed(beside) });
      return { content, warnings: beside.length > 0 ? [warning] : [] };
    },
  },
  zip: { type: 'application/zip', make: packZip },
  fwgl: { type: 'application/octet-stream', make: (editor) => binary(editor, 'fwgl') },
  glb: { type: 'model/gltf-binary', make: (editor) => binary(editor, 'glb') },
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

export async function asJavaScript(editor: Editor): Promise<Packed<string>> {
  checkReadable(editor);
  const { content, beside } = await packText(await litText(editor), editor.address, (href) => {
    // The program has to work once the viewer has been stopped.
    if (isBuiltIn(href) && isOnLoopback()) return 'inside';
    if (!isPrivate(href)) return 'absolute';
    return localFolderOf(href) === localFolderOf(editor.address) ? 'beside' : 'inside';
  });
  const warnings = beside.length > 0 ? [t('Its page needs {files} beside it.', { files: listed(beside) })] : [];
  return { content: await toJavaScript(content, editor.address), warnings };
}

export async function asLink(editor: Editor): Promise<Packed<string>> {
  checkReadable(editor);
  const text = await settledText(editor);
  const { content } = await packText(text, editor.address, (href) => (isPrivate(href) ? 'inside' : 'absolute'));
  const warnings = isOnLoopback() ? [t('This viewer runs on your own computer, so the link opens only here.')] : [];
  return { content: linkTo(content), warnings };
}
