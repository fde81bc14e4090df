// Signing in, by any of the ways that the server has. It also stands in for a screen that needs an account.
import { destination, setDestination } from "../account/destination.js";
import { account, accounts } from "../account/identity.js";
import { makeSchoolAsk, schoolLink } from "../account/school-link.js";
import { mayPlay, switchTo } from "../account/session.js";
import { CodeForm, LinkForm, PasswordForm } from "../account/sign-in-forms.js";
import { faultLine } from "../components/fields.js";
import { ifHosting } from "../hosting/hosting.js";
import { withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { currentPath, redirect, setTitle, takeFragment } from "../lib/router.js";
import { site } from "../lib/server-info.js";

export const keepsState = true;

const SCHOOL_FAULTS = new Map([
  ["denied", "Your school's sign-in was cancelled, or did not let you through."],
  ["expired", "That sign-in took too long, or began in another browser. Try again."],
  ["provider", "Your school's sign-in is not working just now. Try again later, or use a code."],
  ["no-email", "Your school did not tell this server your email address. Ask your teacher for a code."],
  ["unverified", "Your school has not verified your email address. Ask your teacher for a code."],
  [
    "not-on-roster",
    "That school account is not on this server's roster. Try another, or ask your teacher to add you.",
  ],
  ["revoked", "Your account here has been closed. Ask whoever runs this server."],
  ["busy", "Too many people are signing in just now. Try again in a minute."],
]);

/** @extends {Component<import("../lib/router.js").ScreenProps, {code: string, fault: string}>} */
export default class SignInScreen extends Component {
  isStandIn = currentPath() !== "/sign-in";
  /** A code stays in the address until the server has judged it, so that a failed load does not lose it. */
  fragment = new URLSearchParams(this.isStandIn ? "" : location.hash.slice(1));
  schoolError = this.fragment.get("error");
  state = {
    code: this.fragment.get("code") ?? "",
    fault: this.schoolError ? (SCHOOL_FAULTS.get(this.schoolError) ?? "Your school's sign-in failed.") : "",
  };

  /** A stand-in gives way by itself. */
  leadsElsewhere = !this.isStandIn;

  componentWillMount() {
    // The school has seen someone at this browser, or may have, who need not be the next.
    if (this.schoolError) {
      takeFragment();
      makeSchoolAsk();
    }
  }

  componentDidMount() {
    setTitle("Sign in");
  }

  onDone = () => {
    if (this.leadsElsewhere) {
      redirect(destination());
    }
  };

  /** @param {string} code */
  onJoinCode = (code) => {
    setDestination(withQuery("/tournaments", { code }));
    this.leadsElsewhere = true;
  };

  render() {
    const { code, fault } = this.state;
    const { onDone, onJoinCode } = this;
    /** @param {string} why */
    const onCancel = (why) => {
      takeFragment();
      makeSchoolAsk();
      this.setState({ code: "", fault: why });
    };
    return el(
      "div.sheet.card.stack.sign-in",
      el("h1", "Sign in"),
      code
        ? h(LinkForm, { code, onDone, onCancel, onPreview: takeFragment })
        : [
            this.presentation(),
            faultLine(fault),
            this.storedAccounts(),
            site.oidc && schoolLink(),
            h(PasswordForm, { name: (!this.isStandIn && this.props.query.get("name")) || "", onDone }),
            h(CodeForm, { onDone, onJoinCode }),
          ],
    );
  }

  presentation() {
    const own = account();
    if (own) {
      return el(
        mayPlay() ? "p" : "p.warning",
        "You are signed in as ",
        el("a", { href: "/me" }, el("bdi", own.name)),
        mayPlay() ? "." : ", who is no member here. Ask whoever runs this server to add you.",
      );
    }
    return el(
      "p.note",
      site.members_only
        ? "This server is for its members. If you were given a link or a QR code, open that."
        : "An account keeps your name, ratings and bots on any device. Guests play without one.",
      ifHosting(() => " Once signed in, you can upload a bot, which this server runs for you."),
    );
  }

  storedAccounts() {
    return accounts()
      .filter(({ name }) => name !== account()?.name)
      .map((other) => {
        const onClick = () => {
          switchTo(other);
          this.onDone();
        };
        return el("button.button.wrapping", { onClick }, el("span", "Continue as ", el("bdi", other.name)));
      });
  }
}
