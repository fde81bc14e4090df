// Starts the console, and shows either the sign-in or the section that the address names.
import { h, render } from "../lib/html.js";
import { Frame } from "./frame.js";
import { currentRoute, takeLinkCode } from "./lib/route.js";
import { onSessionChange, session } from "./lib/session.js";
import { SignIn } from "./sign-in.js";

const root = /** @type {HTMLElement} */ (document.getElementById("console"));
let code = "";

function dropCode() {
  code = "";
  show();
}

function show() {
  code = takeLinkCode() ?? code;
  render(
    session.token && !code ? h(Frame, currentRoute()) : h(SignIn, { key: code, code, onCodeDone: dropCode }),
    root,
  );
}

// A link that is pasted into an open console changes only the fragment, and loads nothing.
addEventListener("hashchange", show);
onSessionChange(show);
show();
