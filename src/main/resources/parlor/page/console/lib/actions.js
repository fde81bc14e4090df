// Runs what the operator asks for, and tells the rest of the console how it went.
import { messageOf } from "../../lib/api.js";
import { command } from "./session.js";

/** @typedef {{text: string, failed: boolean}} Outcome */

/** @type {Set<(outcome: Outcome) => void>} */
const listeners = new Set();

/**
 * @param {(outcome: Outcome) => void} listener
 * @returns {() => void} what stops it
 */
export function onOutcome(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {Outcome} outcome */
function report(outcome) {
  listeners.forEach((listener) => listener(outcome));
}

/**
 * @template {{message: string}} T
 * @param {Promise<T>} work
 * @returns {Promise<T | null>} null if it failed
 */
export async function reported(work) {
  try {
    const reply = await work;
    report({ text: reply.message, failed: false });
    return reply;
  } catch (failure) {
    report({ text: messageOf(failure), failed: true });
    return null;
  }
}

/**
 * Sends a command, and shows the server's message or its error.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} the reply, or null if it failed
 */
export function act(path, body) {
  return reported(command(path, body));
}
