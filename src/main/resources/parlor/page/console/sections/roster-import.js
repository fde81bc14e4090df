import { loopbackWarning } from "../../components/copy-field.js";
import { messageOf } from "../../lib/api.js";
import { Component, el, h } from "../../lib/html.js";
import { dataTable } from "../components/data-table.js";
import { accountLink, explained, heading, panel, submitting } from "../components/layout.js";
import { ROLE_TITLES } from "../components/membership-fields.js";
import { Slips, slipsOf } from "../components/slips.js";
import { downloadCsv } from "../lib/download.js";
import { importRoster } from "../lib/roster.js";

const EXAMPLE = "name,group,email\nAda Lovelace,7B,ada@example.org\nAlan Turing,7B,alan@example.org";

/** @param {string[]} lines */
function lineList(lines) {
  return el(
    "ul.lines",
    lines.map((line) => el("li", line)),
  );
}

/** @param {string} fault a line that sums it up, and then one for each faulty row */
function faultReport(fault) {
  const [first, ...rows] = fault.split("\n");
  return el(
    "div.roster-faults.stack",
    { role: "alert" },
    el("p", el("strong", first)),
    rows.length > 0 && [lineList(rows), el("p", "Mend these rows, and import the roster again.")],
    fault.includes('"admin ') &&
      el("p", 'Here, "admin member" and "admin delete" are under Members: open the account by its name.'),
  );
}

/** @param {import("../lib/roster.js").Imported} imported */
function result({ message, notes, members, csv }) {
  const slips = slipsOf(members);
  return [
    el("p.imported", { role: "status" }, message),
    notes.length > 0 && el("div.warning", lineList(notes)),
    panel(
      "Hand out the sign-in links",
      slips.length
        ? [
            el("p.note", "Each link signs one person in once, within 30 days of the import that made it."),
            loopbackWarning(),
            explained(
              el("button.button", { onClick: () => downloadCsv("sign-in-links.csv", csv) }, "Download CSV"),
              "Each name with its link and email, for a mail merge. Whoever has a link can sign in as that person, so keep the file to yourself.",
            ),
            h(Slips, { slips }),
          ]
        : el(
            "p.note",
            "Nobody on this roster has an unused link. To make a new one, choose their name below.",
          ),
    ),
    dataTable({
      label: "Imported",
      rows: members,
      keyOf: ({ name }) => name,
      columns: {
        Name: ({ name }) => accountLink(name),
        Group: ({ group }) => group,
        Role: ({ role }) => ROLE_TITLES[role],
        Email: ({ email }) => email,
        Member: (member) => (member.new ? "New" : "Known already"),
        Link: ({ link }) => (link ? "Ready" : "Used, so no slip"),
      },
      empty: "",
    }),
  ];
}

/** @extends {Component<import("../frame.js").SectionProps, {pasted: string, fault: string, busy: boolean}>} */
export class RosterImport extends Component {
  state = { pasted: "", fault: "", busy: false };

  /** @param {Blob} roster */
  async send(roster) {
    this.setState({ busy: true, fault: "" });
    try {
      this.props.onImported(await importRoster(roster));
      this.setState({ busy: false, pasted: "" });
    } catch (failure) {
      this.setState({ busy: false, fault: messageOf(failure) });
    }
  }

  /** @param {{currentTarget: HTMLInputElement}} change */
  sendFile = async ({ currentTarget: input }) => {
    if (input.files?.length) {
      await this.send(input.files[0]);
      // Otherwise choosing the same file again, once it is mended, would be no change.
      input.value = "";
    }
  };

  /** @param {{currentTarget: HTMLTextAreaElement}} input */
  onPaste = (input) => this.setState({ pasted: input.currentTarget.value });

  sources() {
    const { pasted, fault, busy } = this.state;
    return [
      loopbackWarning(),
      busy && el("p", { role: "status" }, "Importing…"),
      fault && faultReport(fault),
      el(
        "div.panels",
        panel(
          "From a file",
          el(
            "label.file-field",
            el(
              "span.note",
              "A CSV file, as a spreadsheet or a course system saves it. Choosing it imports it.",
            ),
            el("input", { type: "file", disabled: busy, onChange: this.sendFile }),
          ),
        ),
        panel(
          "From a spreadsheet",
          el(
            "form.stack",
            { onSubmit: submitting(() => this.send(new Blob([pasted]))) },
            el(
              "label.field",
              "Copy the rows with their header, and paste them here",
              el("textarea", {
                value: pasted,
                onInput: this.onPaste,
                placeholder: EXAMPLE,
                required: true,
                rows: 6,
                spellcheck: false,
              }),
            ),
            el("div.row", el("button.button.primary", { disabled: busy }, "Import these rows")),
          ),
        ),
      ),
    ];
  }

  render() {
    const { imported, onImported } = this.props;
    return [
      heading(
        "Import a roster",
        'A roster has a column "name", or "first name" and "last name", and may have "email", "group" and "role". ' +
          "Importing it again is safe: members stay as they are, and you get their unused links again.",
      ),
      imported
        ? [
            el("div.row", el("button.button", { onClick: () => onImported(null) }, "Import another roster")),
            result(imported),
          ]
        : this.sources(),
    ];
  }
}
