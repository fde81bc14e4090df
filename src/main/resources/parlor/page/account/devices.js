// The account's devices, and a link that signs another in.
import { CopyField, loopbackWarning } from "../components/copy-field.js";
import { faultLine } from "../components/fields.js";
import { timestamp } from "../components/match-list.js";
import { RequestForm } from "../components/request-form.js";
import { post, remove } from "../lib/api.js";
import { el, h } from "../lib/html.js";

/** @typedef {{code: string, url: string, qr: string, expires_at: string}} SignInLink */

/** @extends {RequestForm<{devices: import("./session.js").Device[], onChange: () => Promise<void>}, {link?: SignInLink}>} */
export class Devices extends RequestForm {
  makeLink = () => this.send(async () => this.setState({ link: await post("/api/sign-in/links", {}) }));

  /** @param {import("./session.js").Device} device */
  row = ({ id, label, current, last_used_at: lastUsed }) => {
    const end = () => this.send(() => remove(`/api/me/devices/${id}`).then(this.props.onChange));
    const name = label || "Unnamed device";
    return el(
      "li",
      { key: id },
      el(
        "span",
        el("bdi", name),
        el("span.note", current ? "This device" : ["Last used ", timestamp(lastUsed)]),
      ),
      !current && el("button.button", { onClick: end }, "Sign out", el("span.unseen", ` ${name}`)),
    );
  };

  render() {
    const { link } = this.state;
    return el(
      "section.panel.card.stack",
      el("h2", "Devices"),
      el("ul.items.devices", this.props.devices.map(this.row)),
      link &&
        el(
          "div.stack.sign-in-link",
          el("img", { src: link.qr, alt: "The sign-in link, as a QR code" }),
          el("p", "Scan this, or type the code under Sign in: ", el("strong.typed-code", link.code)),
          h(CopyField, { label: "Sign-in link", text: link.url }),
          h(CopyField, {
            label: "On telnet",
            text: `code ${link.code}`,
          }),
          el("p.note", "Whoever has it can sign in as you, once, until ", timestamp(link.expires_at), "."),
          loopbackWarning(),
        ),
      faultLine(this.fault),
      el(
        "div.row",
        el("button.button", { onClick: this.makeLink }, link ? "Make another link" : "Add a device"),
      ),
    );
  }
}
