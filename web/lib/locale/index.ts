/**
 * Localisation (i18n): looks up translated texts at run time, and converts tables to and from spreadsheets.
 * @packageDocumentation
 */
export type { Component } from '../systems/index.js';
export { Translate, Translations } from './components.js';
export { loadTranslations, type ReadTableOptions, readTable, type WriteTableOptions, writeTable } from './files.js';
export { init } from './module.js';
export type { TextValues } from './page.js';
export { checkTable, type MergeResult, mergeTables, type TableProblem } from './review.js';
export type { TableFormat, TranslationEntry, TranslationTable, XmlLayout } from './table.js';
export { Translator, type TranslatorOptions } from './translator.js';
