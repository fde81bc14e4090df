// What one address has made. Removing it is offered only below that list.
import { ConfirmButton } from "../../components/confirm-button.js";
import { withQuery } from "../../lib/api.js";
import { el, h } from "../../lib/html.js";
import { dataTable } from "../components/data-table.js";
import { accountLink, explained, heading, panel } from "../components/layout.js";
import { loaded } from "../components/loaded.js";
import { act } from "../lib/actions.js";
import { routeTo } from "../lib/route.js";
import { matchTable } from "./matches.js";
import { tournamentTable } from "./tournaments.js";

/**
 * @typedef {object} Made
 * @property {string} address
 * @property {string[]} accounts
 * @property {import("./matches.js").LiveMatch[]} matches
 * @property {import("./tournaments.js").Listing[]} tournaments
 * @property {Record<string, number>} others
 */

export const BLOCK_EFFECT =
  "A block shuts out everyone at an address until you lift it. If you block your own, lift it before you reload or close this tab.";

/** @param {Made} made */
function listing({ address, accounts, matches, tournaments, others }) {
  const rest = Object.entries(others)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${kind.replaceAll("_", " ")}: ${count}`);
  return [
    panel(
      `Accounts and bots: ${accounts.length}`,
      dataTable({
        label: "Accounts and bots",
        rows: accounts,
        keyOf: (name) => name,
        columns: { Name: accountLink },
        empty: "None.",
      }),
    ),
    panel(`Live matches: ${matches.length}`, matchTable(matches, "None.")),
    panel(`Tournaments: ${tournaments.length}`, tournamentTable(tournaments, "None.")),
    rest.length > 0 && panel("Also", el("p", rest.join(", "))),
    panel(
      "Block or remove",
      explained(
        h(ConfirmButton, {
          label: "Block",
          confirmLabel: "Yes, block",
          onConfirm: () => act("/admin/block", { address }),
        }),
        BLOCK_EFFECT,
      ),
      explained(
        h(ConfirmButton, {
          label: "Remove all this",
          confirmLabel: "Yes, remove all",
          onConfirm: () => act("/admin/purge", { address }),
        }),
        "Deletes the accounts above with their ratings, and the tournaments, for good. It aborts the matches, and takes this address's entrants out of other tournaments.",
      ),
    ),
  ];
}

/** @param {string} address */
export function madeBy(address) {
  return [
    el("p", el("a", { href: routeTo("addresses") }, "Back to addresses")),
    heading(
      `Made from ${address}`,
      "A whole class may share this address, so read the lists before you remove anything.",
    ),
    loaded(withQuery("/admin/made", { address }), listing),
  ];
}
