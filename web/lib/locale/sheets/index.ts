// Workbooks and CSV: a download of its own, which a page that only looks texts up never fetches.
export { readCsv, writeCsv } from './csv.js';
export { readXlsx } from './xlsx-reader.js';
export { writeXlsx } from './xlsx-writer.js';
