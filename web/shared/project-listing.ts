export interface SceneEntry {
  name: string;
  url: string;
}

/** What `fwgl view` answers at /project.json, when it was given a file or a folder. */
export interface ProjectListing {
  scenes: SceneEntry[];
  /** The address of the folder that may be saved in. */
  folder: string;
  /** A save must bring it. No other site's page can read it. */
  token: string;
}

/** The name of a `<meta>` that `fwgl view` adds to the page, so that on other hosts the page asks for no listing. */
export const projectMetaName = 'fwgl-project';
export const tokenHeader = 'x-fwgl-token';
/** On a served file that a save may replace. */
export const replaceableHeader = 'x-fwgl-replaceable';
