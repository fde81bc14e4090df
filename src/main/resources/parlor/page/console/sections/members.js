import { checkbox, selectField, textField } from "../../components/fields.js";
import { Component, el, h } from "../../lib/html.js";
import { countWords } from "../../tournament/wording.js";
import { dataTable } from "../components/data-table.js";
import { accountLink, heading } from "../components/layout.js";
import { loaded } from "../components/loaded.js";
import { ROLE_TITLES, groupChoices } from "../components/membership-fields.js";
import { OneFieldForm } from "../components/one-field-form.js";
import { routeTo } from "../lib/route.js";
import { momentWords, numberWords } from "../lib/wording.js";
import { Account } from "./account.js";
import { AddPerson } from "./add-person.js";

/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string} role
 * @property {string | null} group
 * @property {string | null} email
 * @property {boolean} revoked
 * @property {number} devices
 * @property {string | null} last_seen_at null for someone who has never signed in
 * @property {string[]} bots
 *
 * @typedef {{search: string, group: string | null, neverSignedIn: boolean}} Filter
 */

/**
 * So that "zoe" finds Zoë.
 * @param {string} text
 */
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {Member[]} members
 * @param {Filter} filter
 */
function filtered(members, { search, group, neverSignedIn }) {
  const words = searchable(search).split(/\s+/).filter(Boolean);
  /** @param {Member} member */
  const isFound = ({ name, email, bots }) => {
    const text = searchable([name, email, ...bots].join(" "));
    return words.every((word) => text.includes(word));
  };
  return members.filter(
    (member) =>
      (group === null || (member.group ?? "") === group) &&
      !(neverSignedIn && member.last_seen_at) &&
      (!words.length || isFound(member)),
  );
}

/** @param {Member} member */
function lastSeenWords({ revoked, last_seen_at: lastSeen }) {
  if (revoked) {
    return "Revoked";
  }
  return lastSeen ? momentWords(lastSeen) : "Never";
}

/**
 * The list, or one account. The filter lasts through a visit to an account.
 * @extends {Component<import("../frame.js").SectionProps, Filter>}
 */
export class Members extends Component {
  /** @type {Filter} */
  state = { search: "", group: null, neverSignedIn: false };

  /** @param {Member[]} members */
  list(members) {
    const groups = groupChoices(members);
    // The chosen group may have lost its last member.
    const group = groups.some(([name]) => name === this.state.group) ? this.state.group : null;
    const filter = { ...this.state, group };
    const absent = members.filter((member) => !member.last_seen_at).length;
    return [
      heading("Members", `${countWords(members.length, "member")}. Choose a name to change or help someone.`),
      el("details.console-panel.card", el("summary", "Add one person"), h(AddPerson, {})),
      el(
        "details.console-panel.card",
        el("summary", "Find an account or a bot that is not on this list"),
        h(OneFieldForm, {
          label: "Its exact name, or team/name for a bot",
          button: "Open account",
          onSubmit: (name) => location.assign(routeTo("members", name)),
        }),
      ),
      el(
        "div.toolbar",
        textField("Search by name or email", filter.search, (search) => this.setState({ search }), {
          type: "search",
        }),
        selectField("Show", groups, group, (chosen) => this.setState({ group: chosen })),
        checkbox("Never signed in", numberWords(absent), filter.neverSignedIn, (neverSignedIn) =>
          this.setState({ neverSignedIn }),
        ),
      ),
      dataTable({
        key: JSON.stringify(filter),
        label: "Members",
        rows: filtered(members, filter),
        keyOf: ({ name }) => name,
        columns: {
          Name: ({ name }) => accountLink(name),
          Group: (member) => member.group,
          Role: ({ role }) => ROLE_TITLES[role],
          Email: ({ email }) => email,
          "Last seen": lastSeenWords,
        },
        empty: members.length
          ? "No member fits this search."
          : "There are no members yet. Add one person above, or a whole class under Import.",
      }),
    ];
  }

  /** @param {Member[]} members */
  account(members) {
    const { subject } = this.props;
    const member = members.find(({ name }) => name.toLowerCase() === subject.toLowerCase());
    return h(Account, { key: subject, name: member?.name ?? subject, member });
  }

  render() {
    return loaded("/admin/members", (members) =>
      this.props.subject ? this.account(members) : this.list(members),
    );
  }
}
