/** Without it Excel does not read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** Long enough for a browser that asks where to save. */
const URL_LIFE_MS = 60_000;

/**
 * @param {string} fileName
 * @param {string} csv
 */
export function downloadCsv(fileName, csv) {
  const link = document.createElement("a");
  link.download = fileName;
  link.href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}
