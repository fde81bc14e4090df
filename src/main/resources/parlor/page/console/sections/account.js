import { ConfirmButton, ignoringDoubleClick } from "../../components/confirm-button.js";
import { CopyField } from "../../components/copy-field.js";
import { Component, el, h } from "../../lib/html.js";
import { countWords } from "../../tournament/wording.js";
import { accountLink, explained, heading, panel, submitting } from "../components/layout.js";
import { NEW_MEMBERSHIP, membershipFields } from "../components/membership-fields.js";
import { act } from "../lib/actions.js";
import { routeTo } from "../lib/route.js";
import { momentWords } from "../lib/wording.js";
import { signInLink } from "./add-person.js";

/**
 * @typedef {import("./members.js").Member} Member
 *
 * @typedef {object} State
 * @property {Partial<import("../lib/roster.js").Membership>} changes only these are sent, so the rest stays
 * @property {{name: string, url: string, code: string, qr: string, expires_at: string} | null} link
 * @property {string} token
 * @property {boolean} deleted
 */

/**
 * No person's name has a slash.
 * @param {string} name
 */
function isBot(name) {
  return name.includes("/");
}

/** @param {{name: string, member?: Member}} account */
function summary({ name, member }) {
  if (isBot(name)) {
    return "A bot has a token, and no membership or sign-in link of its own.";
  }
  if (!member) {
    return "No member has this name. If another account or a connected player has it, the buttons below act on them.";
  }
  const { revoked, devices, last_seen_at: lastSeen, bots } = member;
  return [
    revoked && "Revoked: a new sign-in link lets them back in. ",
    lastSeen
      ? `Last seen ${momentWords(lastSeen)}, and signed in on ${countWords(devices, "device")}.`
      : "Has never signed in.",
    bots.map((bot, index) => [index ? ", " : " Bots: ", accountLink(bot)]),
  ];
}

/**
 * What can be done for one member, or for any account or bot by its name.
 * @extends {Component<{name: string, member?: Member}, State>}
 */
export class Account extends Component {
  /** @type {State} */
  state = { changes: {}, link: null, token: "", deleted: false };

  /**
   * @param {string} verb
   * @param {object} [fields]
   */
  act(verb, fields) {
    return act(`/admin/${verb}`, { player: this.props.name, ...fields });
  }

  makeLink = async () => {
    const link = await this.act("link");
    if (link) {
      this.setState({ link });
    }
  };

  /**
   * Each of these ends the link and the token that are shown.
   * @param {"reissue" | "revoke" | "delete"} verb
   */
  async endAccess(verb) {
    const reply = await this.act(verb);
    if (reply) {
      this.setState({ link: null, token: reply.token ?? "", deleted: verb === "delete" });
    }
  }

  membership() {
    const { member } = this.props;
    const { changes } = this.state;
    const saved = member
      ? { role: member.role, group: member.group ?? "", email: member.email ?? "" }
      : NEW_MEMBERSHIP;
    return panel(
      "Membership",
      el(
        "form.toolbar",
        { onSubmit: submitting(() => this.act("members", changes)) },
        membershipFields({ ...saved, ...changes }, (change) =>
          this.setState({ changes: { ...changes, ...change } }),
        ),
        el("button.button.primary", member ? "Save" : "Make a member"),
      ),
    );
  }

  link() {
    const { link } = this.state;
    return panel(
      "Sign-in link",
      explained(
        el("button.button", { onClick: ignoringDoubleClick(this.makeLink) }, "Make a link"),
        "For a lost slip, a forgotten password or another device. It signs this person in once.",
      ),
      link && [
        el("p", `It works until ${momentWords(link.expires_at)}.`),
        signInLink({ ...link, link: link.url, group: this.props.member?.group ?? null }),
      ],
    );
  }

  access() {
    const { token } = this.state;
    /**
     * @param {string} label
     * @param {"reissue" | "revoke" | "delete"} verb
     */
    const confirmed = (label, verb) =>
      h(ConfirmButton, { label, confirmLabel: `Yes, ${verb}`, onConfirm: () => this.endAccess(verb) });
    return panel(
      "Access",
      explained(
        el("button.button", { onClick: ignoringDoubleClick(() => this.act("disconnect")) }, "Disconnect"),
        "Closes a player's telnet or WebSocket connection, or a bot's streams. They may come back.",
      ),
      explained(
        confirmed("Reissue token", "reissue"),
        "Stops all that opened the account, and shows one new token. For a bot whose token is lost or known to others.",
      ),
      token && h(CopyField, { label: "New token, shown only now", text: token }),
      explained(
        confirmed("Revoke", "revoke"),
        "Signs the account and its bots out everywhere, and takes them out of tournaments and the ladder. The name and ratings stay.",
      ),
      explained(confirmed("Delete", "delete"), "Deletes the account for good, with its bots and ratings."),
    );
  }

  render() {
    const { name } = this.props;
    const { deleted } = this.state;
    return [
      el("p", el("a", { href: routeTo("members") }, "Back to members")),
      heading(el("bdi", name), deleted ? "This account has been deleted." : summary(this.props)),
      !deleted && [!isBot(name) && [this.membership(), this.link()], this.access()],
    ];
  }
}
