// The roster's groups, which members with the organiser's role may see.
import { profile } from "../account/session.js";
import { DownloadLink } from "../components/download-link.js";
import { get, withQuery } from "../lib/api.js";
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
      path: withQuery("/api/groups/results.csv", { group }),
      file: `results-${group}.csv`,
    });
  return (
    groups.length > 0 && [
      el("h2", "Groups"),
      el(
        "p.note",
        "A final sheet has a row for each member, with their points in each of the group's tournaments and their bots' ratings.",
      ),
      el("div.row.final-sheets", groups.map(link)),
    ]
  );
}
