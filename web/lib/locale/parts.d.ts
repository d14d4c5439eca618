// The code for workbooks and CSV is a download of its own.
declare module '#part/sheets' {
  export const readXlsx: typeof import('./sheets/index.js').readXlsx;
  export const writeXlsx: typeof import('./sheets/index.js').writeXlsx;
  export const readCsv: typeof import('./sheets/index.js').readCsv;
  export const writeCsv: typeof import('./sheets/index.js').writeCsv;
}
