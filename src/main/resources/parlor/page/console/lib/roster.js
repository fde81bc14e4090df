// Sends a roster to the server.
import { ask } from "./session.js";

/**
 * @typedef {{role: string, group: string, email: string}} Membership as it is typed
 *
 * @typedef {object} ImportedMember
 * @property {string} name
 * @property {string} role
 * @property {string | null} group
 * @property {string | null} email
 * @property {boolean} new
 * @property {string | null} link null once it has been used
 * @property {string | null} code
 * @property {string | null} qr
 *
 * @typedef {{message: string, notes: string[], members: ImportedMember[], csv: string}} Imported
 */

/** The server draws up to 5,000 QR codes for one reply. */
const TIMEOUT_MS = 120_000;

/** The server closes the connection on a longer body, so its own refusal may not arrive. */
const MAX_MIB = 2;

/** What .xlsx, .ods and .numbers files begin with. */
const ZIP_SIGNATURE = "PK\x03\x04";

/**
 * @param {Blob} roster its bytes go as they are, since the server judges their encoding
 * @returns {Promise<Imported>}
 */
export async function importRoster(roster) {
  if ((await roster.slice(0, ZIP_SIGNATURE.length).text()) === ZIP_SIGNATURE) {
    throw new Error('That is a workbook, not a CSV file. Save it as "CSV UTF-8", or paste its rows.');
  }
  if (roster.size > MAX_MIB << 20) {
    throw new Error(`A roster may take ${MAX_MIB} MiB, and this one is larger.`);
  }
  return ask("/admin/import?qr=true&email=true", { body: roster, timeoutMs: TIMEOUT_MS });
}

/**
 * Imports a roster of one row. A fault names no row, since the operator saw none.
 * @param {string} name
 * @param {Membership} membership
 */
export async function importPerson(name, { role, group, email }) {
  const row = [name, role, group, email].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
  const imported = await importRoster(new Blob([`name,role,group,email\n${row}\n`])).catch((failure) => {
    throw new Error(failure.message.replace(/^[^]*?Row 2: /, ""));
  });
  return imported.members[0];
}
