/** The build puts the file's bytes in the script. */
declare module '*.hdr' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The build puts the file's text in the script. */
declare module '*/ui.css' {
  const text: string;
  export default text;
}
