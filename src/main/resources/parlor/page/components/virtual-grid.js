import { Component, createRef, el } from "../lib/html.js";

const SPARE_ROWS = 1;

/**
 * A grid of equal cards that holds only the rows in sight, and room for the rest.
 * @extends {Component<{count: number, card: (index: number) => import("../lib/html.js").Content}, {first: number, end: number, columns: number, rowPx: number}>}
 */
export class VirtualGrid extends Component {
  state = { first: 0, end: 1, columns: 1, rowPx: 0 };
  grid = createRef();

  measure = () => {
    /** @type {HTMLElement} */
    const grid = this.grid.current;
    const card = grid.firstElementChild;
    if (card instanceof HTMLElement) {
      const style = getComputedStyle(grid);
      const columns = style.gridTemplateColumns.split(" ").length;
      const rowPx = parseFloat(getComputedStyle(card).height) + parseFloat(style.rowGap);
      const above = -grid.getBoundingClientRect().top;
      const first = Math.max(0, Math.floor(above / rowPx) - SPARE_ROWS);
      const end = Math.max(first + 1, Math.ceil((above + innerHeight) / rowPx) + SPARE_ROWS);
      const was = this.state;
      if (
        first !== was.first ||
        end !== was.end ||
        columns !== was.columns ||
        Math.abs(rowPx - was.rowPx) > 0.1
      ) {
        this.setState({ first, end, columns, rowPx });
      }
    }
  };

  componentDidMount() {
    addEventListener("scroll", this.measure, { passive: true });
    addEventListener("resize", this.measure);
    this.measure();
  }

  componentDidUpdate() {
    this.measure();
  }

  componentWillUnmount() {
    removeEventListener("scroll", this.measure);
    removeEventListener("resize", this.measure);
  }

  render() {
    const { count, card } = this.props;
    const { columns, rowPx } = this.state;
    const rows = Math.ceil(count / columns);
    const first = Math.max(0, Math.min(this.state.first, rows - 1));
    const end = Math.min(this.state.end, rows);
    const cards = [];
    for (let index = first * columns; index < Math.min(count, end * columns); index++) {
      cards.push(card(index));
    }
    const style = { paddingTop: `${first * rowPx}px`, paddingBottom: `${(rows - end) * rowPx}px` };
    return el("ul.cards", { ref: this.grid, style }, cards);
  }
}
