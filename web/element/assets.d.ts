/** The build puts the file's text in the script. */
declare module '*/ui.css' {
  const text: string;
  export default text;
}
