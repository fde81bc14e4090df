import { saveFile } from "../../lib/save-file.js";

/** Without it Excel does not read a CSV file as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string} fileName
 * @param {string} csv
 */
export function downloadCsv(fileName, csv) {
  saveFile(fileName, new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }));
}
