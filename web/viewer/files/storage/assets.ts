import { absolute, encodePath } from '../urls.js';
import { storeFolder } from './local-files.js';

/**
 * Keeps picked images or model files for a document. They outlive a reload, and go along when it is saved, for as
 * long as its text names them. Files that are added together find each other, as an OBJ does its MTL.
 * @returns The absolute address of each.
 */
export async function addAssets(files: File[]): Promise<string[]> {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const folder = await storeFolder(new Map(files.map((file, index) => [paths[index], file])));
  return paths.map((path) => absolute(folder + encodePath(path)));
}
