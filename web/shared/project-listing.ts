export interface SceneEntry {
  name: string;
  url: string;
}

/** What `fwgl view` answers at /project.json, when it was given a file or a folder. */
export interface ProjectListing {
  scenes: SceneEntry[];
}
