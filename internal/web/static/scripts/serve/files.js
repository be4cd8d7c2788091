import { html } from "../lib/dom.js";
import { call } from "./api.js";
import { notify } from "./notices.js";

/** @import { Game, Ply } from "../model/tree.js" */

/**
 * @param {Game} game
 * @param {Ply} ply
 * @returns {Promise<GameRecord>} a game that starts there
 */
export const positionAt = (game, ply) => call("position", game.place(ply));

/**
 * @param {Game} game
 * @param {Ply} ply
 */
export async function copyPosition(game, ply) {
  const { start } = await positionAt(game, ply);
  await navigator.clipboard.writeText(start).then(
    () => notify([`Copied: ${start}`]),
    () => notify([`Copy it from here: ${start}`], { lasting: true }));
}

/** @param {GameRecord} record */
export async function saveGame(record) {
  /** @type {string} */
  const text = await call("save", record);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${record.title || "analysis"}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
