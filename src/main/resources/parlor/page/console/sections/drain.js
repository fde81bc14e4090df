import { ConfirmButton } from "../../components/confirm-button.js";
import { el, h } from "../../lib/html.js";
import { explained, heading, panel } from "../components/layout.js";
import { act } from "../lib/actions.js";
import { routeTo } from "../lib/route.js";
import { numberWords } from "../lib/wording.js";

/** @param {import("../frame.js").SectionProps} props */
export function Drain({ status }) {
  return [
    heading(
      "Shut down",
      "A drain starts no more matches, and stops the server once the running ones have ended. Tournaments and series go on at the next start.",
    ),
    panel(
      `Matches to wait for: ${numberWords(status.running_matches)}`,
      status.draining
        ? el(
            "p",
            "The drain has begun. A match with no clock can hold it up: abort that one under ",
            el("a", { href: routeTo("matches") }, "live matches"),
            ".",
          )
        : explained(
            h(ConfirmButton, {
              label: "Drain and stop",
              confirmLabel: "Yes, stop the server",
              onConfirm: () => act("/admin/drain"),
            }),
            "This cannot be called off, and the console cannot start the server again.",
          ),
    ),
  ];
}
