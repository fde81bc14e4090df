import { getFile } from "../lib/api.js";
import { el } from "../lib/html.js";
import { saveFile } from "../lib/save-file.js";
import { faultLine } from "./fields.js";
import { RequestForm } from "./request-form.js";

/**
 * A link that fetches its file, so that no token is in an address that could be copied.
 * @extends {RequestForm<{label: import("../lib/html.js").Content, path: string, file: string, token?: import("../lib/api.js").Credentials}, {}>}
 */
export class DownloadLink extends RequestForm {
  /** @param {MouseEvent} click */
  download = (click) => {
    click.preventDefault();
    this.send(async () => {
      const { path, file, token } = this.props;
      saveFile(file, await getFile(path, token));
    });
  };

  render() {
    const { label, path, file } = this.props;
    return [
      el("a.button", { href: path, download: file, onClick: this.download }, label),
      faultLine(this.fault),
    ];
  }
}
