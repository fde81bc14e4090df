import { el, h } from "../../lib/html.js";
import { dataTable } from "../components/data-table.js";
import { addressLink, heading, labelFor, panel } from "../components/layout.js";
import { loaded } from "../components/loaded.js";
import { OneFieldForm } from "../components/one-field-form.js";
import { act } from "../lib/actions.js";
import { routeTo } from "../lib/route.js";
import { BLOCK_EFFECT, madeBy } from "./made.js";

/** @param {{address: string, accounts: number, matches: number, tournaments: number}[]} holders */
function holderTable(holders) {
  return dataTable({
    label: "Made the most",
    rows: holders,
    keyOf: ({ address }) => address,
    columns: {
      Address: ({ address }) => addressLink(address),
      Accounts: ({ accounts }) => accounts,
      Matches: ({ matches }) => matches,
      Tournaments: ({ tournaments }) => tournaments,
    },
    empty: "No address has made anything.",
  });
}

/** @param {string[]} blocked */
function blocks(blocked) {
  return panel(
    "Blocked",
    el("p.note", BLOCK_EFFECT),
    h(OneFieldForm, {
      label: "An address or a range to block",
      placeholder: "203.0.113.7 or 203.0.113.0/24",
      button: "Block",
      onSubmit: (address) => act("/admin/block", { address }),
    }),
    dataTable({
      label: "Blocked",
      rows: blocked,
      keyOf: (address) => address,
      columns: { Address: (address) => address },
      actions: (address) =>
        el(
          "button.button",
          { onClick: () => act("/admin/unblock", { address }) },
          labelFor("Unblock", address),
        ),
      empty: "Nothing is blocked.",
    }),
  );
}

/** @param {import("../frame.js").SectionProps} props */
export function Addresses({ subject, status }) {
  if (subject) {
    return madeBy(subject);
  }
  return [
    heading(
      "Addresses",
      "Where people connect from. Everyone behind one router, such as a whole school, has the same address. Choose one to see what it has made.",
    ),
    el(
      "div.panels",
      panel(
        "Busiest now",
        dataTable({
          label: "Busiest now",
          rows: status.busiest,
          keyOf: ({ address }) => address,
          columns: {
            Address: ({ address }) => addressLink(address),
            Connections: ({ connections }) => connections,
          },
          empty: "Nobody is connected.",
        }),
      ),
      panel(
        "Made the most",
        loaded("/admin/addresses", holderTable),
        h(OneFieldForm, {
          label: "Another address",
          button: "Look up",
          onSubmit: (address) => location.assign(routeTo("addresses", address)),
        }),
      ),
    ),
    blocks(status.blocked),
  ];
}
