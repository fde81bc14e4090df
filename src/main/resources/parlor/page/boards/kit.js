// What an operator's module may import. docs/boards.md promises these names.
export { announce } from "../lib/announce.js";
export { Component, classes, el, h, range } from "../lib/html.js";
export { CellButtons } from "./cell-buttons.js";
export { die } from "./die.js";
export { at, drawing } from "./drawing.js";
