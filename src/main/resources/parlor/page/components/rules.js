// A game's rules. The server makes HTML of their Markdown, and only its plain structure is taken over.
import { el } from "../lib/html.js";
import { games } from "../lib/server-info.js";

const TAGS = "p h3 h4 h5 h6 ul ol li em strong code pre blockquote hr br a table thead tbody tr th td".split(
  " ",
);
const ATTRIBUTES = ["href", "start", "align"];

/**
 * @param {Node} node
 * @returns {import("../lib/html.js").Content}
 */
function copy(node) {
  if (!(node instanceof Element) || !TAGS.includes(node.localName)) {
    return node.textContent;
  }
  const given = ATTRIBUTES.filter((name) => node.hasAttribute(name));
  const attributes = Object.fromEntries(given.map((name) => [name, node.getAttribute(name)]));
  // A link must not take a player away from the table.
  const target = attributes.href ? { target: "_blank", rel: "noreferrer" } : {};
  return el(node.localName, { ...attributes, ...target }, ...[...node.childNodes].map(copy));
}

/** @type {Map<string, Element[]>} by their HTML, since a table is drawn again at every move */
const parsed = new Map();

/**
 * None for a game that the server no longer has.
 * @param {string} game
 */
function blocksOf(game) {
  const html = games.find(({ id }) => id === game)?.rules_html ?? "";
  const blocks = parsed.get(html) ?? [...new DOMParser().parseFromString(html, "text/html").body.children];
  parsed.set(html, blocks);
  return blocks;
}

/** @param {Element[]} blocks */
function text(blocks) {
  return blocks.length > 0 && el("div.rules-text", blocks.map(copy));
}

/** @param {string} game */
export function rulesText(game) {
  return text(blocksOf(game));
}

/**
 * The first paragraph, and the rest on request.
 * @param {string} game
 */
export function rulesInBrief(game) {
  const blocks = blocksOf(game);
  const first = blocks.filter(({ localName }) => localName === "p").slice(0, 1);
  const rest = text(blocks.filter((block) => block !== first[0]));
  return [text(first), rest && el("details", { key: game }, el("summary", "Rules in full"), rest)];
}
