import { CopyField, loopbackWarning } from "../../components/copy-field.js";
import { textField } from "../../components/fields.js";
import { Component, el, h } from "../../lib/html.js";
import { submitting } from "../components/layout.js";
import { NEW_MEMBERSHIP, membershipFields } from "../components/membership-fields.js";
import { Slips, slipsOf } from "../components/slips.js";
import { reported } from "../lib/actions.js";
import { importPerson } from "../lib/roster.js";

/**
 * @typedef {import("../components/slips.js").Slip} Slip
 * @typedef {{name: string, membership: import("../lib/roster.js").Membership, busy: boolean, slip?: Slip}} State
 */

/**
 * One person's sign-in link, to copy, scan or print.
 * @param {Slip} slip
 */
export function signInLink(slip) {
  return [
    loopbackWarning(),
    h(CopyField, { label: "Sign-in link", text: slip.link }),
    h(Slips, { slips: [slip] }),
  ];
}

/** @extends {Component<{}, State>} */
export class AddPerson extends Component {
  /** @type {State} */
  state = { name: "", membership: NEW_MEMBERSHIP, busy: false };

  submit = async () => {
    this.setState({ busy: true, slip: undefined });
    await reported(this.add());
    this.setState({ busy: false });
  };

  async add() {
    const { name, membership } = this.state;
    const member = await importPerson(name, membership);
    if (!member.new) {
      throw new Error(
        `"${member.name}" is a member already${member.email ? `, with the email ${member.email}` : ""}. Nothing was changed.`,
      );
    }
    // The next person is likely to be of the same group.
    this.setState({
      name: "",
      membership: { ...NEW_MEMBERSHIP, group: membership.group },
      slip: slipsOf([member])[0],
    });
    return { message: `Added "${member.name}".` };
  }

  render() {
    const { membership, busy, slip } = this.state;
    return el(
      "div.stack",
      el(
        "form.toolbar",
        { onSubmit: submitting(this.submit) },
        textField("Full name", this.state.name, (name) => this.setState({ name }), {
          required: true,
          autocomplete: "off",
        }),
        membershipFields(membership, (change) => this.setState({ membership: { ...membership, ...change } })),
        el("button.button.primary", { disabled: busy }, "Add"),
      ),
      slip && signInLink(slip),
    );
  }
}
