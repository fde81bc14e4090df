// The roster's groups, which members with the organiser's role may see.
import { profile } from "../account/session.js";
import { DownloadLink } from "../components/download-link.js";
import { get } from "../lib/api.js";
import { el, h } from "../lib/html.js";

/** @returns {Promise<string[]>} none for anyone else */
export async function loadGroups() {
  /** @type {{name: string}[]} */
  const groups = profile?.role === "organiser" ? await get("/api/groups") : [];
  return groups.map(({ name }) => name);
}

/** @param {string[]} groups */
export function finalSheets(groups) {
  /** @param {string} group */
  const link = (group) =>
    h(DownloadLink, {
      key: group,
      label: `Final sheet of ${group}`,
      path: `/api/groups/${encodeURIComponent(group)}/results.csv`,
      file: `results-${group}.csv`,
    });
  return (
    groups.length > 0 && [
      el("h2", "Groups"),
      el(
        "p.note",
        "A final sheet has a row for each member, with their results in the group's tournaments and their ratings.",
      ),
      el("div.row.final-sheets", groups.map(link)),
    ]
  );
}
