declare module '#properties' {
  const table: unknown;
  export default table;
}
