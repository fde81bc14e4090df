import { el, h } from "../../lib/html.js";
import { dataTable } from "../components/data-table.js";
import { heading, labelFor } from "../components/layout.js";
import { OneFieldForm } from "../components/one-field-form.js";
import { act } from "../lib/actions.js";

/** @param {import("../frame.js").SectionProps} props */
export function HiddenNames({ status }) {
  return [
    heading(
      "Hidden names",
      "A hidden name shows everywhere as a stand-in, such as hidden-3fa9c1, in old matches too. Its owner can go on playing.",
    ),
    h(OneFieldForm, {
      label: "A player's or a tournament's name",
      button: "Hide",
      onSubmit: (name) => act("/admin/hide", { name }),
    }),
    dataTable({
      label: "Hidden names",
      rows: status.hidden,
      keyOf: (name) => name,
      columns: { Name: (name) => el("bdi", name) },
      actions: (name) =>
        el("button.button", { onClick: () => act("/admin/unhide", { name }) }, labelFor("Unhide", name)),
      empty: "No name is hidden.",
    }),
  ];
}
