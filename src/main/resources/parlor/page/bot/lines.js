// The lines that someone pastes into a terminal to run their bot. Each is safe to run again.
import { radios } from "../components/fields.js";
import { CopyField } from "../components/copy-field.js";
import { Component, el, h } from "../lib/html.js";
import { site } from "../lib/server-info.js";

/** @typedef {{path: string, body: object}} Entry a request that the bot sends before it runs */

/** The bot itself goes round any proxy, and an IPv6 address is no pattern. */
const CURL = "curl -gsS --noproxy '*'";
const PRINT_MESSAGE = `python3 -c 'import json,sys; print(json.loads(sys.stdin.read() or "{}").get("message", ""))'`;

/**
 * The bot runs after a refusal too: it may have been entered by an earlier run.
 * @param {string} token
 * @param {Entry} [entry]
 */
function shLines(token, entry) {
  /** @param {string} text */
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    `export PARLOR_URL=${quoted(site.base_url)} PARLOR_TOKEN=${quoted(token)}`,
    `[ -e bot.py ] || ${CURL} -fO "$PARLOR_URL/bot.py"`,
    entry &&
      `${CURL} -H "Authorization: Bearer $PARLOR_TOKEN" "$PARLOR_URL"${quoted(entry.path)} -d ${quoted(JSON.stringify(entry.body))} | ${PRINT_MESSAGE}`,
    "python3 bot.py",
  ];
}

/**
 * @param {string} token
 * @param {Entry} [entry]
 */
function powerShellLines(token, entry) {
  /** @param {string} text PowerShell ends a string at a curly quote too */
  const quoted = (text) => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  return [
    `$env:PARLOR_URL = ${quoted(site.base_url)}; $env:PARLOR_TOKEN = ${quoted(token)}`,
    `if (-not (Test-Path bot.py)) { Invoke-WebRequest -UseBasicParsing "$env:PARLOR_URL/bot.py" -OutFile bot.py }`,
    entry &&
      `try { $null = Invoke-RestMethod -Method Post ($env:PARLOR_URL + ${quoted(entry.path)}) -Headers @{Authorization = "Bearer $env:PARLOR_TOKEN"} -ContentType application/json -Body ${quoted(JSON.stringify(entry.body))} } catch { "$_" }`,
    "if (Get-Command py -ErrorAction Ignore) { py bot.py } else { python bot.py }",
  ];
}

/** @extends {Component<{token: string, entry?: Entry}, {isPowerShell: boolean}>} */
export class BotLines extends Component {
  state = { isPowerShell: navigator.userAgent.includes("Windows") };

  render() {
    const { token, entry } = this.props;
    const { isPowerShell } = this.state;
    const lines = (isPowerShell ? powerShellLines : shLines)(token, entry).filter(Boolean);
    /** @type {[boolean, string][]} */
    const terminals = [
      [false, "macOS or Linux"],
      [true, "PowerShell"],
    ];
    return el(
      "div.stack",
      radios("Terminal", terminals, isPowerShell, (chosen) => this.setState({ isPowerShell: chosen })),
      h(CopyField, { label: "Lines to paste", text: `${lines.join("\n")}\n`, rows: 7 }),
      el(
        "p.note",
        "Paste them in the folder of your ",
        el("code", "bot.py"),
        ", and leave it running. With none there they fetch the starter, whose ",
        el("code", "choose()"),
        " you replace. They are safe to run again, and hold the bot's token, so keep them to yourself.",
      ),
    );
  }
}
