// This tab's latest upload. It goes on while other screens are shown, and a reload remembers it.
import { account } from "../account/identity.js";
import { profile, refreshProfile } from "../account/session.js";
import { announce } from "../lib/announce.js";
import { isAnswerLost, messageOf, postForm } from "../lib/api.js";
import { readStored, writeStored } from "../lib/storage.js";
import { loadVersions } from "./versions.js";
import { TRIAL_WORDS, sizeWords } from "./wording.js";

/**
 * @typedef {import("./versions.js").Version & {name: string}} Accepted
 *
 * @typedef {object} Upload
 * @property {string} owner
 * @property {string} file
 * @property {string} bot the one whose button began it, or nothing for the form
 * @property {Record<string, number | null>} before the version that each of the owner's bots had
 * @property {"sent" | "unanswered" | "accepted" | "refused"} stage
 * @property {Accepted} [accepted]
 * @property {string} [refusal]
 */

const KEY = "upload";
/** A build and a trial may both wait for a core. */
const TIMEOUT_MS = 300_000;

/** @type {Upload | null} */
let latest = readStored(KEY, null, "sessionStorage");
/** @type {() => void} */
let onChange = () => {};

/** @param {() => void} listener takes the place of the last */
export function followUpload(listener) {
  onChange = listener;
}

export function latestUpload() {
  return latest?.owner === account()?.name ? latest : null;
}

/** @param {Upload | null} upload */
function setLatest(upload) {
  latest = upload;
  const isOpen = upload?.stage === "sent" || upload?.stage === "unanswered";
  writeStored(KEY, isOpen ? { ...upload, stage: "unanswered" } : null, "sessionStorage");
  onChange();
}

export function dismissUpload() {
  setLatest(null);
}

/** @param {Accepted} accepted */
export function acceptedWords({ name, version, trial }) {
  return `${name} now plays as version ${version}. It ${TRIAL_WORDS[trial.result]}.`;
}

/**
 * @param {Upload} upload
 * @param {Accepted} accepted
 */
function accept(upload, accepted) {
  setLatest({ ...upload, stage: "accepted", accepted });
  announce(acceptedWords(accepted));
}

/**
 * Read here, since a request whose file cannot be read fails as if its answer were lost.
 * @param {File} file
 * @param {number} maxBytes
 */
async function contentOf(file, maxBytes) {
  if (file.size > maxBytes) {
    throw new Error(`It has ${sizeWords(file.size)}, and an upload may have ${sizeWords(maxBytes)}.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("It cannot be read. It may be a folder, or have changed since you chose it.");
  });
  return new Blob([bytes]);
}

/**
 * One at a time, as the server has it.
 * @param {File} file
 * @param {Record<string, string>} fields of the request's form
 * @param {{bot: string, maxBytes: number}} options
 */
export async function sendUpload(file, fields, { bot, maxBytes }) {
  if (latestUpload()?.stage === "sent") {
    return;
  }
  const before = Object.fromEntries((profile?.bots ?? []).map(({ name, version }) => [name, version]));
  /** @type {Upload} */
  const upload = { owner: account()?.name ?? "", file: file.name, bot, before, stage: "sent" };
  setLatest(upload);
  try {
    const form = new FormData();
    Object.entries(fields).forEach(([name, value]) => form.append(name, value));
    form.append("file", await contentOf(file, maxBytes), file.name);
    announce(`${file.name} is being built and tried.`);
    const accepted = await postForm("/api/me/uploads", form, TIMEOUT_MS);
    await refreshProfile().catch(() => {});
    accept(upload, accepted);
  } catch (failure) {
    setLatest({
      ...upload,
      stage: isAnswerLost(failure) ? "unanswered" : "refused",
      refusal: messageOf(failure),
    });
  }
}

/** An upload that got no answer has passed if a bot has a new version from its file. */
export async function settleUnanswered() {
  const upload = latestUpload();
  if (upload?.stage !== "unanswered") {
    return;
  }
  for (const { name, version } of profile?.bots ?? []) {
    if (version && version !== upload.before[name]) {
      const [newest] = await loadVersions(name).catch(() => []);
      if (newest?.file === upload.file && upload === latest) {
        accept(upload, { ...newest, name });
      }
    }
  }
}
