import { Component, createRef, el } from "../lib/html.js";
import { currentPlace } from "../lib/places.js";
import { currentPath, go, redirect } from "../lib/router.js";

/** @type {File | undefined} on its way to `/replay` */
let chosenRecord;

/** The file of the present entry in the tab's history, which keeps it for Back. */
export function recordOfPlace() {
  const place = currentPlace();
  place.content ??= chosenRecord;
  chosenRecord = undefined;
  return /** @type {File | undefined} */ (place.content);
}

/** @param {File | undefined} file */
function open(file) {
  if (file) {
    chosenRecord = file;
    (currentPath() === "/replay" ? redirect : go)("/replay");
  }
}

/** @param {DragEvent} drag */
function onDrag(drag) {
  if (drag.dataTransfer?.types.includes("Files")) {
    drag.preventDefault();
    if (drag.type === "drop") {
      open(drag.dataTransfer.files[0]);
    }
  }
}

/** A button that opens a record from a file. While it is on the page, one can be dropped anywhere. */
export class RecordPicker extends Component {
  input = createRef();
  listening = new AbortController();

  componentDidMount() {
    const { signal } = this.listening;
    addEventListener("dragover", (drag) => onDrag(drag), { signal });
    addEventListener("drop", (drag) => onDrag(drag), { signal });
  }

  componentWillUnmount() {
    this.listening.abort();
  }

  render() {
    const onChange = () => open(this.input.current.files[0]);
    return [
      el("button.button", { type: "button", onClick: () => this.input.current.click() }, "Open a record"),
      el("input", { ref: this.input, type: "file", hidden: true, onChange }),
    ];
  }
}
