// The two ways to upload: a form for a new bot, and a button for a new version.
import { selectField, textField } from "../components/fields.js";
import { Component, createRef, el } from "../lib/html.js";
import { games } from "../lib/server-info.js";
import { latestUpload, sendUpload } from "./upload.js";
import { limitWords } from "./wording.js";

/** @typedef {import("./hosting.js").Hosting} Hosting */

const STARTERS = [
  ["py", "starter.py"],
  ["mjs", "starter.mjs"],
  ["java", "Starter.java"],
  ["cpp", "starter.cpp"],
];

function isBusy() {
  return latestUpload()?.stage === "sent";
}

/**
 * Empties the input: a browser cannot read a file that was edited after it was chosen.
 * @param {HTMLInputElement} input
 */
function takeFile(input) {
  const file = input.files?.[0];
  input.value = "";
  return file;
}

/** @param {Hosting} hosting */
function starterLinks({ languages }) {
  const links = STARTERS.filter(([ending]) => languages.includes(ending)).map(([, file], index) => [
    index > 0 && ", ",
    el("a", { href: `/${file}`, download: file }, file),
  ]);
  return links.length > 0 && [" Start from ", links, "."];
}

/** @extends {Component<{hosting: Hosting}, {game: string, name: string}>} */
export class UploadForm extends Component {
  state = { game: "connect4", name: "" };
  input = createRef();

  /** @param {SubmitEvent} submit */
  onSubmit = (submit) => {
    submit.preventDefault();
    const file = !isBusy() && takeFile(this.input.current);
    if (file) {
      const { game, name } = this.state;
      sendUpload(file, { game, name: name.trim() }, { bot: "", maxBytes: this.props.hosting.max_bytes });
    }
  };

  render() {
    const { hosting } = this.props;
    const { game, name } = this.state;
    return el(
      "form.stack.upload",
      { onSubmit: this.onSubmit, "aria-label": "Upload a bot" },
      el("h3", "Upload a bot"),
      el("p", "This server runs it for you.", starterLinks(hosting)),
      el(
        "div.fields",
        selectField(
          "Game",
          games.map(({ id, title }) => [id, title]),
          game,
          (id) => this.setState({ game: id }),
        ),
        textField("Name", name, (typed) => this.setState({ name: typed }), {
          placeholder: "As the file",
          autocapitalize: "none",
          autocomplete: "off",
          spellcheck: false,
        }),
      ),
      el("label.field", "File or zip", el("input", { ref: this.input, type: "file", required: !isBusy() })),
      el(
        "p.note",
        limitWords(hosting),
        " Under the name of one of yours, it becomes that bot's new version.",
      ),
      el("div.row", el("button.button.primary", { "aria-disabled": isBusy() }, "Upload")),
    );
  }
}

/** @extends {Component<{hosting: Hosting, bot: string}>} */
export class NewVersionButton extends Component {
  input = createRef();

  onChange = () => {
    const { hosting, bot } = this.props;
    const file = takeFile(this.input.current);
    if (file) {
      sendUpload(file, { name: bot }, { bot, maxBytes: hosting.max_bytes });
    }
  };

  render() {
    const onClick = () => isBusy() || this.input.current.click();
    return [
      el("button.button.primary", { onClick, "aria-disabled": isBusy() }, "Upload a new version"),
      el("input", { ref: this.input, type: "file", hidden: true, onChange: this.onChange }),
    ];
  }
}
