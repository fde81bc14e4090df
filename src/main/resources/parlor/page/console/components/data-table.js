import { Component, el, h } from "../../lib/html.js";
import { pageWords } from "../lib/wording.js";

/**
 * @template T
 * @typedef {object} Table
 * @property {string} label
 * @property {T[]} rows
 * @property {(row: T) => string} keyOf keeps a half-confirmed button with its row when rows move
 * @property {Record<string, (row: T) => import("../../lib/html.js").Content>} columns by heading
 * @property {(row: T) => import("../../lib/html.js").Content} [actions]
 * @property {string} empty what is said if there is no row
 * @property {string} [key] a change of it goes back to the first page
 */

const PAGE_ROWS = 50;

/** @extends {Component<Table<any>, {page: number}>} */
class DataTable extends Component {
  state = { page: 0 };

  /**
   * @param {number} page
   * @param {number} lastPage
   */
  pager(page, lastPage) {
    /**
     * @param {string} label
     * @param {number} next
     */
    const turn = (label, next) =>
      el(
        "button.button",
        { disabled: next < 0 || next > lastPage, onClick: () => this.setState({ page: next }) },
        label,
      );
    return el(
      "div.row.pager",
      el("span.note", pageWords(page, PAGE_ROWS, this.props.rows.length)),
      turn("Previous", page - 1),
      turn("Next", page + 1),
    );
  }

  render() {
    const { label, rows, keyOf, columns, actions, empty } = this.props;
    if (!rows.length) {
      return el("p.note.no-rows", empty);
    }
    const lastPage = Math.ceil(rows.length / PAGE_ROWS) - 1;
    const page = Math.min(this.state.page, lastPage);
    /** @param {unknown} row */
    const tableRow = (row) =>
      el(
        "tr",
        { key: keyOf(row) },
        Object.entries(columns).map(([title, cell]) => el("td", { "data-title": title }, cell(row))),
        actions && el("td.actions", el("div.row", actions(row))),
      );
    return el(
      "div.data-table",
      lastPage > 0 && this.pager(page, lastPage),
      el(
        "table",
        { "aria-label": label },
        el(
          "thead",
          el(
            "tr",
            Object.keys(columns).map((title) => el("th", title)),
            actions && el("th", el("span.unseen", "Actions")),
          ),
        ),
        el("tbody", rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map(tableRow)),
      ),
    );
  }
}

/**
 * A table that shows one page at a time, so that thousands of rows cost no more than a few.
 * @template T
 * @param {Table<T>} table
 */
export function dataTable(table) {
  return h(DataTable, table);
}
