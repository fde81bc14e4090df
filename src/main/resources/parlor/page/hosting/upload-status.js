// How an upload stands.
import { programOutput } from "../components/program-output.js";
import { el } from "../lib/html.js";
import { acceptedWords, dismissUpload } from "./upload.js";
import { trialAddress } from "./versions.js";

/** @param {import("./upload.js").Upload} upload */
export function uploadStatus({ stage, file, accepted, refusal = "" }) {
  const name = el("bdi", file);
  if (accepted) {
    return el(
      "p.upload-status",
      `${acceptedWords(accepted)} `,
      el("a", { href: trialAddress(accepted) }, "Watch the trial"),
    );
  }
  if (stage === "sent") {
    return el(
      "p.upload-status",
      name,
      " is being built, and tried against house/random. That can take a minute.",
      el("progress", { "aria-label": "Building and trying" }),
    );
  }
  if (stage === "unanswered") {
    return el(
      "p.upload-status.warning",
      { role: "alert" },
      "No answer came for ",
      name,
      ", but it may have gone through. If it passes, this will say so within a minute or two. If not, upload it again to see why. ",
      el("button.text-button", { type: "button", onClick: dismissUpload }, "Dismiss"),
    );
  }
  const [first, ...rest] = refusal.split("\n");
  return el(
    "div.upload-status.failed.stack",
    el("p", { role: "alert" }, el("strong", name, " was not accepted. "), first),
    programOutput("What went wrong", rest.join("\n")),
  );
}
