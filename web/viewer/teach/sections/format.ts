/** Short enough for a narrow column, with a true minus sign and no "−0". */
export function formatNumber(value: number, decimals = 2): string {
  const size = Math.abs(value);
  const places = Math.max(0, decimals - Math.max(0, Math.floor(Math.log10(size)) - 1));
  const digits = size >= 1e5 ? size.toExponential(0).replace('+', '') : String(Number(size.toFixed(places)));
  return value < 0 && digits !== '0' ? `−${digits}` : digits;
}
