export interface SceneEntry {
  name: string;
  url: string;
}

/** What `fwgl view` answers at /project.json, when it was given a file or a folder. */
export interface ProjectListing {
  scenes: SceneEntry[];
  /** The address of the folder that may be saved in. */
  folder: string;
  /** A CSRF token, which each save must send. No other site's page can read it. */
  token: string;
}

/** The name of a `<meta>` that `fwgl view` adds to the page, so that on other hosts the page asks for no listing. */
export const projectMetaName = 'fwgl-project';
export const tokenHeader = 'x-fwgl-token';
/** The response header that says whether a save may replace the file. */
export const replaceableHeader = 'x-fwgl-replaceable';
