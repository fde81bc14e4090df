// A game's rules.
import { el } from "../lib/html.js";
import { games } from "../lib/server-info.js";

/**
 * Nothing for a game that the server no longer has.
 * @param {string} game
 */
export function rulesText(game) {
  const html = games.find(({ id }) => id === game)?.rules_html;
  // The server makes this from Markdown, and escapes any HTML in that.
  return html && el("div.rules-text", { dangerouslySetInnerHTML: { __html: html } });
}

/**
 * The first paragraph, and the whole on request if there is more.
 * @param {string} game
 */
export function rulesInBrief(game) {
  const { summary = "", rules_html: html = "" } = games.find(({ id }) => id === game) ?? {};
  const isAll = /^<p>((?!<p>).)*<\/p>\s*$/s.test(html);
  return isAll
    ? rulesText(game)
    : [summary && el("p", summary), html && el("details", { key: game }, el("summary", "Rules"), rulesText(game))];
}
