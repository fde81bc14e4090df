import { selectField, textField } from "../../components/fields.js";

/** @typedef {import("../lib/roster.js").Membership} Membership */

/** @type {Record<string, string>} */
export const ROLE_TITLES = { player: "Player", organiser: "Organiser" };

/** @type {Membership} */
export const NEW_MEMBERSHIP = { role: "player", group: "", email: "" };

/**
 * @param {Membership} membership
 * @param {(change: Partial<Membership>) => void} onChange
 */
export function membershipFields(membership, onChange) {
  return [
    selectField("Role", Object.entries(ROLE_TITLES), membership.role, (role) => onChange({ role })),
    textField("Group", membership.group, (group) => onChange({ group }), { placeholder: "optional" }),
    textField("Email", membership.email, (email) => onChange({ email }), {
      placeholder: "optional",
      inputMode: "email",
      autocomplete: "off",
    }),
  ];
}

/**
 * The choices of a filter: null for all groups, and an empty name for those in none.
 * @param {{group: string | null}[]} people
 * @returns {[string | null, string][]}
 */
export function groupChoices(people) {
  const groups = [...new Set(people.map(({ group }) => group ?? ""))];
  groups.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  return [
    [null, "All groups"],
    ...groups.map((group) => /** @type {[string, string]} */ ([group, group || "In no group"])),
  ];
}
